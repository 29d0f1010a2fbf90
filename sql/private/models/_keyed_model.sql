-- A model of up to `ngram` words, with their `keys` in its _model_keys in place of `words`: keys, p, backoff.
-- An entry with a word that is no entry itself can never apply, and is left out.
CREATE OR REPLACE MACRO _keyed_model(model, lexicon, ngram) AS TABLE
SELECT
    concat(w1.id, w2.id, w3.id, w4.id, w5.id, w6.id, w7.id, w8.id) AS keys,
    p::DOUBLE AS p,
    backoff::DOUBLE AS backoff
FROM _streamed(model)
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 1) AS w1 ON words[1] = w1.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 2) AS w2 ON words[2] = w2.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 3) AS w3 ON words[3] = w3.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 4) AS w4 ON words[4] = w4.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 5) AS w5 ON words[5] = w5.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 6) AS w6 ON words[6] = w6.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 7) AS w7 ON words[7] = w7.word
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 8) AS w8 ON words[8] = w8.word
WHERE length(keys) = 4 * len(words);
