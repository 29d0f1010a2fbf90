-- Pairs (w1, w2, n12 and any other columns) with margins summed over the pairs themselves, so that every 2 x 2 table is
-- valid.
CREATE OR REPLACE MACRO _with_summed_margins(pairs) AS TABLE
WITH _pairs_to_sum AS MATERIALIZED (SELECT * FROM query_table(pairs)),

_as_first AS (SELECT w1 AS first_word, sum(n12)::BIGINT AS n1 FROM _pairs_to_sum GROUP BY w1),

_as_second AS (SELECT w2 AS second_word, sum(n12)::BIGINT AS n2 FROM _pairs_to_sum GROUP BY w2)

SELECT w1, w2, n12, n1, n2, (SELECT sum(every.n1)::BIGINT FROM _as_first AS every) AS n, COLUMNS('^(docs|witnesses)$')
FROM _pairs_to_sum
LEFT JOIN _as_first ON w1 IS NOT DISTINCT FROM first_word
LEFT JOIN _as_second ON w2 IS NOT DISTINCT FROM second_word;
