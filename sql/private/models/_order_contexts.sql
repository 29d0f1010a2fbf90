-- One row per context of one order's counts: context, its `total` count, and `backoff`, the weight of the `lower`
-- order. For the empty context, that is the probability of <unk>.
CREATE OR REPLACE MACRO _order_contexts(method, counts, discounts, lower) AS TABLE
WITH _followers AS (
    SELECT
        _context(longer.ids) AS context,
        sum(freq) AS seen,
        count(*) AS types,
        _exact_sum(discount) AS spared,
        _exact_sum(coalesce(shorter.p, 0)) AS taken_below
    FROM _discounted(counts, discounts) AS longer
    LEFT JOIN (SELECT ids, p FROM query_table(lower) WHERE method = 'katz') AS shorter ON _shorter(longer.ids) = shorter.ids
    GROUP BY context
)

SELECT
    context,
    -- A context with nothing discounted counts one token more, so that unseen words keep some probability.
    seen + (method = 'katz' AND spared < 1e-9)::INTEGER AS total,
    (spared + (total - seen)) / total / CASE
        -- Katz gives what is spared to the words that were not seen here.
        WHEN method = 'katz' THEN 1 - taken_below
        -- Below Kneser-Ney's words lies the uniform distribution over them and <unk>.
        WHEN method = 'kneser_ney' AND context = '' THEN types + 1
        ELSE 1
    END AS backoff
FROM _followers;
