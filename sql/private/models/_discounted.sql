-- The _order_counts of the real n-grams, with the `discount` that _model_discounts takes from each.
CREATE OR REPLACE MACRO _discounted(counts, discounts) AS TABLE
SELECT counted.*, coalesce(amount + rate * freq, 0) AS discount
FROM query_table(counts) AS counted
LEFT JOIN query_table(discounts) AS rule ON counted.length = rule.length AND least(freq, 6) = r
WHERE NOT is_filler;
