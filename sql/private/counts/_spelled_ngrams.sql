-- Rows with distinct lists of a lexicon's `ids`, with the list of their `words` in its place.
CREATE OR REPLACE MACRO _spelled_ngrams(ngrams, lexicon) AS TABLE
WITH _ngram_words AS (
    SELECT ids, list(word ORDER BY place) AS words
    FROM (SELECT ids, abs(unnest(ids)) AS id, unnest(range(len(ids))) AS place FROM query_table(ngrams))
    INNER JOIN query_table(lexicon) USING (id)
    GROUP BY ids
)

SELECT words, ngram.* EXCLUDE (ids) FROM query_table(ngrams) AS ngram INNER JOIN _ngram_words USING (ids);
