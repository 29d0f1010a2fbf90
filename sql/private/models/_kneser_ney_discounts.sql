-- Chen and Goodman's (1998) `discounts` of the counts 1, 2, and 3 or more, for each row (length, n).
-- n[r] n-grams of that length have the count r. An order whose counts are too few or too even for the formula gets
-- the discounts of KenLM's --discount_fallback.
CREATE OR REPLACE MACRO _kneser_ney_discounts(low_counts) AS TABLE
WITH _estimated AS (
    SELECT
        length,
        n,
        list_transform([1, 2, 3], lambda r: r - (r + 1) * n[1] * n[r + 1] / ((n[1] + 2 * n[2]) * n[r])) AS formula
    FROM query_table(low_counts)
)

SELECT length, if(list_contains(n[:3], 0) OR list_min(formula) <= 0, [0.5, 1, 1.5]::DOUBLE[], formula) AS discounts
FROM _estimated;
