-- One row per n-gram of `k` words: w1 to wk, and p, which is its discounted count over that of its context.
-- Single words add their share of the uniform distribution. Above them, all models but Katz's add the context's share
-- of the `lower` order (Chen and Goodman 1998).
CREATE OR REPLACE MACRO _order_probabilities(method, k, counts, discounts, lower, contexts) AS TABLE
SELECT
    COLUMNS('^w'),
    (freq - discount) / total + backoff * if(k = 1, 1, coalesce(lower_p, 0)) AS p
FROM _discounted(counts, discounts)
NATURAL JOIN query_table(contexts)
NATURAL LEFT JOIN (SELECT * RENAME (p AS lower_p) FROM query_table(lower) WHERE method <> 'katz');
