-- The `top_n` most frequent n-grams of a lexicon's words, and those that tie with the last: ids, freq, docs.
CREATE OR REPLACE MACRO _most_frequent_ngrams(source, lexicon, ngram, top_n) AS TABLE
WITH _searched_ids AS (
    SELECT * FROM _numbered(source, lexicon)
),

_searched AS MATERIALIZED (
    SELECT words AS ids, freq, docs FROM _count_ngrams('_searched_ids', ngram)
)

SELECT *
FROM _searched
WHERE freq >= (SELECT min(freq) FROM (SELECT freq FROM _searched ORDER BY freq DESC LIMIT row_limit(top_n)));
