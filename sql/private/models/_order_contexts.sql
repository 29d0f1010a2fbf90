-- One row per context of the n-grams of `k` words: w2 to wk, its `total` count, and `backoff`, the weight of the
-- `lower` order. The empty context has `length` for a key, and the probability of <unk> for a weight.
CREATE OR REPLACE MACRO _order_contexts(method, k, counts, discounts, lower) AS TABLE
WITH _followers AS (
    SELECT
        COLUMNS(if(k = 1, '^length', '^w[2-8]')),
        sum(freq) AS seen,
        count(*) AS types,
        _exact_sum(discount) AS spared,
        _exact_sum(coalesce(p, 0)) AS taken_below
    FROM _discounted(counts, discounts)
    NATURAL LEFT JOIN (SELECT * FROM query_table(lower) WHERE method = 'katz')
    GROUP BY ALL
)

SELECT
    * EXCLUDE (seen, types, spared, taken_below),
    -- A context with nothing discounted counts one token more, so that unseen words keep some probability.
    seen + (method = 'katz' AND spared < 1e-9)::INTEGER AS total,
    (spared + (total - seen)) / total / CASE
        -- Below the single words lies the uniform distribution over them and <unk>.
        WHEN k = 1 THEN types + 1
        -- Katz gives what is spared to the words that were not seen here.
        WHEN method = 'katz' THEN 1 - taken_below
        ELSE 1
    END AS backoff
FROM _followers;
