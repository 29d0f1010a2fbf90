-- For each number of some _profiles, as `a`, those of its `few` nearest others, as `b`. Ties go to the lower.
CREATE OR REPLACE MACRO _nearest(profiles, few) AS TABLE
SELECT
    one.number AS a,
    unnest(arg_min(other.number, (-round(list_inner_product(one.profile, other.profile), 9), other.number), few)) AS b
FROM query_table(profiles) AS one
INNER JOIN query_table(profiles) AS other ON one.number <> other.number
GROUP BY one.number;
