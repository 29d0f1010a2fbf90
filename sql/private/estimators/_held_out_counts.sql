-- One row per r, from _paired_counts and _joint_bins: n_r, and c_r, the count of those items in the other part.
-- The parts' sizes are `total` and `other_total`.
CREATE OR REPLACE MACRO _held_out_counts(paired, bin_count) AS TABLE
WITH _by_count AS (
    SELECT r, count(*) AS types, sum(c)::DOUBLE AS c_r
    FROM query_table(paired)
    GROUP BY r
    UNION ALL
    SELECT 0 AS r, 0 AS types, 0 AS c_r
),

_with_sizes AS (
    SELECT
        r,
        sum(types) AS types,
        sum(c_r) AS c_r,
        sum(sum(_by_count.types)) OVER () AS all_types,
        sum(r * sum(_by_count.types)) OVER ()::DOUBLE AS total,
        sum(sum(_by_count.c_r)) OVER () AS other_total
    FROM _by_count
    GROUP BY r
)

SELECT r, types + CASE WHEN r = 0 THEN _unseen_bins(possible, all_types) ELSE 0 END AS n_r, c_r, total, other_total
FROM _with_sizes, query_table(bin_count)
WHERE
    CASE
        WHEN total > 0 AND other_total > 0 THEN TRUE
        ELSE error('One of the two parts is empty: it has no n-gram of that length. Use more text, or lidstone.')
    END;
