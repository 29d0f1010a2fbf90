-- The counts of one order, with what _model_discounts takes from each: ids, freq, discount.
CREATE OR REPLACE MACRO _discounted(counts, discounts) AS TABLE
SELECT ids, freq, coalesce(amount + rate * freq, 0) AS discount
FROM query_table(counts) AS counted
LEFT JOIN query_table(discounts) AS rule ON counted.length = rule.length AND least(freq, 6) = r
WHERE NOT _is_filler(ids);
