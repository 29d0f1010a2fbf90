-- Pairs (w1, w2, n12 and any other columns) with margins summed over the pairs themselves, so that every 2 x 2 table is
-- valid.
CREATE OR REPLACE MACRO _with_summed_margins(pairs) AS TABLE
SELECT
    w1,
    w2,
    n12,
    (sum(n12) OVER (PARTITION BY w1))::BIGINT AS n1,
    (sum(n12) OVER (PARTITION BY w2))::BIGINT AS n2,
    (sum(n12) OVER ())::BIGINT AS n,
    COLUMNS('^(docs|witnesses)$')
FROM query_table(pairs);
