-- Rows with a `run` each, a list of the ids of a _word_list, with the list of their `words` in its place.
CREATE OR REPLACE MACRO _spelled_ngrams(ngrams, listed) AS TABLE
WITH _unspelled AS MATERIALIZED (SELECT row_number() OVER () AS _row, * FROM query_table(ngrams)),

_ngram_words AS (
    SELECT _row, _ordered_list(word, place) AS words
    FROM (SELECT _row, unnest(run) AS id, unnest(range(len(run))) AS place FROM _unspelled)
    INNER JOIN query_table(listed) USING (id)
    GROUP BY _row
)

SELECT words, _unspelled.* EXCLUDE (_row, run) FROM _unspelled INNER JOIN _ngram_words USING (_row);
