-- Rows with a distinct `run` each, a list of the ids of a _word_list, with the list of their `words` in its place.
CREATE OR REPLACE MACRO _spelled_ngrams(ngrams, listed) AS TABLE
WITH _ngram_words AS (
    SELECT run, _ordered_list(word, place) AS words
    FROM (SELECT run, unnest(run) AS id, unnest(range(len(run))) AS place FROM query_table(ngrams))
    INNER JOIN query_table(listed) USING (id)
    GROUP BY run
)

SELECT words, ngram.* EXCLUDE (run) FROM query_table(ngrams) AS ngram INNER JOIN _ngram_words USING (run);
