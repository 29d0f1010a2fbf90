-- The reverse of spelled_model: length, w1 to w8, p, backoff. A word that is not among the model_words is NULL.
CREATE OR REPLACE MACRO _numbered_model(model, lexicon) AS TABLE
SELECT
    least(len(words), 9)::UTINYINT AS length,
    v1.id AS w1, v2.id AS w2, v3.id AS w3, v4.id AS w4, v5.id AS w5, v6.id AS w6, v7.id AS w7, v8.id AS w8,
    p::DOUBLE AS p,
    backoff::DOUBLE AS backoff
FROM _streamed(model)
LEFT JOIN query_table(lexicon) AS v1 ON words[-1] = v1.word
LEFT JOIN query_table(lexicon) AS v2 ON words[-2] = v2.word
LEFT JOIN query_table(lexicon) AS v3 ON words[-3] = v3.word
LEFT JOIN query_table(lexicon) AS v4 ON words[-4] = v4.word
LEFT JOIN query_table(lexicon) AS v5 ON words[-5] = v5.word
LEFT JOIN query_table(lexicon) AS v6 ON words[-6] = v6.word
LEFT JOIN query_table(lexicon) AS v7 ON words[-7] = v7.word
LEFT JOIN query_table(lexicon) AS v8 ON words[-8] = v8.word;
