-- Chen and Goodman's (1998) `discounts` of the counts 1, 2, and 3 or more, for each row (length, n).
-- n[r] n-grams of that length have the count r.
CREATE OR REPLACE MACRO _kneser_ney_discounts(low_counts) AS TABLE
WITH _estimated AS (
    SELECT
        length,
        list_transform([1, 2, 3], lambda r: r - (r + 1) * n[1] * n[r + 1] / ((n[1] + 2 * n[2]) * n[r])) AS discounts,
        CASE
            WHEN list_contains(n[:3], 0) THEN 'none has a count of ' || list_position(n, 0)
            WHEN list_min(discounts) <= 0 THEN 'a discount is not above 0'
        END AS fault
    FROM query_table(low_counts)
)

SELECT length, discounts
FROM _estimated
QUALIFY _applies(
    arg_min(
        'The counts are too few or too even for Kneser-Ney''s discounts: among the ' || length || '-grams, ' || fault
        || '. Train on more text, without repeated lines, or choose a lower ngram or the model katz.',
        length
    ) OVER ()
);
