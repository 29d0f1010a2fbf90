-- A model's entries (ids, p, backoff) of up to `ngram` words, with the list of their `words` in place of the ids.
CREATE OR REPLACE MACRO _spelled_model(entries, lexicon, ngram) AS TABLE
SELECT
    CASE _order(ids)
        WHEN 1 THEN [w1.word]
        WHEN 2 THEN [w1.word, w2.word]
        WHEN 3 THEN [w1.word, w2.word, w3.word]
        WHEN 4 THEN [w1.word, w2.word, w3.word, w4.word]
        WHEN 5 THEN [w1.word, w2.word, w3.word, w4.word, w5.word]
        WHEN 6 THEN [w1.word, w2.word, w3.word, w4.word, w5.word, w6.word]
        WHEN 7 THEN [w1.word, w2.word, w3.word, w4.word, w5.word, w6.word, w7.word]
        WHEN 8 THEN [w1.word, w2.word, w3.word, w4.word, w5.word, w6.word, w7.word, w8.word]
    END AS words,
    p,
    backoff
FROM _streamed(entries)
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 1) AS w1 ON substr(ids, 1, 4) = w1.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 2) AS w2 ON substr(ids, 5, 4) = w2.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 3) AS w3 ON substr(ids, 9, 4) = w3.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 4) AS w4 ON substr(ids, 13, 4) = w4.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 5) AS w5 ON substr(ids, 17, 4) = w5.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 6) AS w6 ON substr(ids, 21, 4) = w6.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 7) AS w7 ON substr(ids, 25, 4) = w7.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 8) AS w8 ON substr(ids, 29, 4) = w8.id;
