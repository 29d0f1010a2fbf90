-- Some _part_sums that reach `min_count`, with the same sums over all parts. With a `min_count` of 0, a part also has
-- rows for the ids that it lacks.
CREATE OR REPLACE MACRO _with_all_parts(numbered, parted, min_count) AS TABLE
WITH _in_parts AS MATERIALIZED (SELECT * FROM _part_sums(numbered, parted)),

_in_all_parts AS MATERIALIZED (
    SELECT
        id,
        sum(freq)::BIGINT AS all_freq,
        sum(docs)::BIGINT AS all_docs,
        sum(squares) AS all_squares,
        sum(products) AS all_products
    FROM _in_parts
    GROUP BY id
),

_lacking AS (
    SELECT id, part_number, 0 AS freq, 0 AS docs, 0 AS squares, 0 AS products
    FROM _in_all_parts
    CROSS JOIN (SELECT DISTINCT part_number FROM query_table(parted))
    ANTI JOIN _in_parts USING (id, part_number)
    WHERE min_count = 0
)

SELECT *
FROM (
    SELECT * FROM _in_parts WHERE freq >= min_count
    UNION ALL
    SELECT * FROM _lacking
)
INNER JOIN _in_all_parts USING (id);
