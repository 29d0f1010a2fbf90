-- The (r, c, types) of the n-grams of two parts, with a row for those of the `possible` that are in neither, and with
-- the parts' sizes as `total` and `other_total`.
CREATE OR REPLACE MACRO _with_unseen(seen, bin_count) AS TABLE
WITH _seen_cells AS MATERIALIZED (SELECT r, c, types::DOUBLE AS types FROM query_table(seen) WHERE r + c > 0)

SELECT *, sum(r * types) OVER () AS total, sum(c * types) OVER () AS other_total
FROM (
    SELECT * FROM _seen_cells
    UNION ALL
    SELECT 0 AS r, 0 AS c, _unseen_bins(possible, seen_types) AS types
    FROM query_table(bin_count), (SELECT coalesce(sum(types), 0) AS seen_types FROM _seen_cells)
)
QUALIFY
    CASE
        WHEN total > 0 AND other_total > 0 THEN TRUE
        ELSE error('One of the two parts is empty: it has no n-gram of that length. Use more text, or lidstone.')
    END;
