-- The `top_n` most frequent n-grams of a list's words, and those that tie with the last: ids, freq, docs.
CREATE OR REPLACE MACRO _most_frequent_ngrams(ids, lexicon, listed, ngram, top_n) AS TABLE
WITH _searched_ids AS (
    SELECT * FROM _numbered(ids, lexicon, listed)
),

_searched AS MATERIALIZED (
    SELECT words, freq, docs FROM _count_ngrams('_searched_ids', ngram)
)

SELECT * RENAME (words AS run)
FROM _searched
WHERE freq >= (SELECT min(freq) FROM (SELECT freq FROM _searched ORDER BY freq DESC LIMIT row_limit(top_n)));
