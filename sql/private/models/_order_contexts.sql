-- One row per context of the n-grams of `k` words: w2 to wk, its `total` count, and `backoff`, the weight of the
-- `lower` order. The empty context has `length` for a key, and the probability of <unk> for a weight.
-- Unless `kept` is NULL, it names a relation with the `id` of each word that a context may have.
CREATE OR REPLACE MACRO _order_contexts(method, k, counts, discounts, lower, kept) AS TABLE
WITH _kept_counts AS (
    SELECT * FROM query_table(counts) WHERE COLUMNS('^w[2-8]') IN (SELECT id FROM query_table(kept))
),

_followers AS (
    SELECT
        COLUMNS(if(k = 1, '^length', '^w[2-8]')),
        sum(freq) AS seen,
        count(*) AS types,
        _exact_sum(discount) AS spared,
        _exact_sum(coalesce(p, 0)) AS taken_below
    FROM _discounted(if(kept IS NULL OR k = 1, counts, '_kept_counts'), discounts)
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
