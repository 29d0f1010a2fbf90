-- Rows with a `run` each, a list of up to seven ids of a _word_list, with the list of their `words` in its place.
CREATE OR REPLACE MACRO _spelled_ngrams(ngrams, listed) AS TABLE
WITH _unspelled AS MATERIALIZED (SELECT * FROM query_table(ngrams)),

_used_words AS MATERIALIZED (
    SELECT id, word FROM query_table(listed) SEMI JOIN (SELECT unnest(run) AS id FROM _unspelled) USING (id)
)

-- A join for each word takes a fraction of the time that an aggregate takes to make the lists.
SELECT
    _run_words(w1.word, w2.word, w3.word, w4.word, w5.word, w6.word, w7.word, NULL) AS words,
    ngram.* EXCLUDE (run, p)
FROM _streamed('_unspelled') AS ngram
LEFT JOIN _used_words AS w1 ON run[1] = w1.id
LEFT JOIN _used_words AS w2 ON run[2] = w2.id
LEFT JOIN _used_words AS w3 ON run[3] = w3.id
LEFT JOIN _used_words AS w4 ON run[4] = w4.id
LEFT JOIN _used_words AS w5 ON run[5] = w5.id
LEFT JOIN _used_words AS w6 ON run[6] = w6.id
LEFT JOIN _used_words AS w7 ON run[7] = w7.id;
