-- One row per n-gram of one order: ids, and p, which is its discounted count over that of its context.
-- All models but Katz's add its share of the `lower` order (Chen and Goodman 1998).
CREATE OR REPLACE MACRO _order_probabilities(method, counts, discounts, lower, contexts) AS TABLE
SELECT
    longer.ids,
    (freq - discount) / total + backoff * coalesce(shorter.p, (method = 'kneser_ney')::INTEGER) AS p
FROM _discounted(counts, discounts) AS longer
INNER JOIN query_table(contexts) ON _context(longer.ids) = context
LEFT JOIN (SELECT ids, p FROM query_table(lower) WHERE method <> 'katz') AS shorter ON _shorter(longer.ids) = shorter.ids;
