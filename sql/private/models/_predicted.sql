-- For each distinct (words) row, a model's p of the last word given the others, backing off as far as needed.
CREATE OR REPLACE MACRO _predicted(model, ngrams) AS TABLE
WITH _looked_up AS (
    SELECT
        suffix.words,
        k,
        entry.p,
        coalesce(context_entry.backoff, 1) AS backoff,
        max(k) FILTER (WHERE entry.p IS NOT NULL) OVER (PARTITION BY suffix.words) AS longest
    FROM _suffixes(ngrams) AS suffix
    LEFT JOIN query_table(model) AS entry ON ending = entry.words
    LEFT JOIN query_table(model) AS context_entry ON list_slice(ending, 1, -2) = context_entry.words
)

SELECT words, product(CASE WHEN k = longest THEN _looked_up.p ELSE backoff END) AS p
FROM _looked_up
WHERE k >= longest
GROUP BY words;
