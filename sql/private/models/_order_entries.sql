-- The _order_probabilities of `k` words with their `length`, and with their `backoff` as contexts of the next order,
-- whose _order_contexts are named by `prefix` and that order.
CREATE OR REPLACE MACRO _order_entries(k, ngram, probabilities, prefix) AS TABLE
-- A context's words are w2 and up. These names move them down by one.
WITH _as_contexts (weight, w1, w2, w3, w4, w5, w6, w7) AS (
    SELECT backoff, COLUMNS('^(w|length)') FROM query_table(prefix || least(k + 1, ngram)) WHERE k < ngram
)

SELECT k::UTINYINT AS length, * EXCLUDE (weight), coalesce(weight, 1) AS backoff
FROM query_table(probabilities)
NATURAL LEFT JOIN _as_contexts;
