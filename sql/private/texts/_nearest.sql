-- For each number of some _profiles, as `a`, those of its `few` nearest others, as `b`. Ties go to the lower.
CREATE OR REPLACE MACRO _nearest(profiles, few) AS TABLE
-- So few rows would be scanned on one core, but the groups of an aggregate are shared out.
WITH _dealt_profiles AS (SELECT number, any_value(profile) AS profile FROM _streamed(profiles) GROUP BY number),

-- A join on < would copy both profiles for each pair.
_cosines AS (
    SELECT
        CASE WHEN one.number < other.number THEN [one.number, other.number] END AS pair,
        CASE WHEN one.number < other.number THEN round(list_inner_product(one.profile, other.profile), 9) END AS cosine
    FROM _streamed('_dealt_profiles') AS one, query_table(profiles) AS other
)

SELECT a, unnest(arg_min(b, (-cosine, b), few)) AS b
FROM (SELECT unnest(pair) AS a, unnest(list_reverse(pair)) AS b, cosine FROM _cosines)
GROUP BY a;
