-- The reverse of spelled_model: length, w1 to w8, p, backoff. A word that is not among the model_words is NULL.
CREATE OR REPLACE MACRO _numbered_model(model, lexicon) AS TABLE
-- The order is known only from the rows. Eight copies of a lexicon would crowd the memory, and most models need three.
WITH _last_three AS MATERIALIZED (
    SELECT
        least(len(words), 9)::UTINYINT AS length, p::DOUBLE AS p, backoff::DOUBLE AS backoff,
        v1.id AS w1, v2.id AS w2, v3.id AS w3, CASE WHEN len(words) > 3 THEN words[:-4] END AS earlier
    FROM _streamed(model)
    LEFT JOIN query_table(lexicon) AS v1 ON words[-1] = v1.word
    LEFT JOIN query_table(lexicon) AS v2 ON words[-2] = v2.word
    LEFT JOIN query_table(lexicon) AS v3 ON words[-3] = v3.word
),

_if_needed AS MATERIALIZED (SELECT * FROM query_table(lexicon) WHERE (SELECT max(length) FROM _last_three) > 3)

SELECT length, p, backoff, w1, w2, w3, v4.id AS w4, v5.id AS w5, v6.id AS w6, v7.id AS w7, v8.id AS w8
FROM _last_three
LEFT JOIN _if_needed AS v4 ON earlier[-1] = v4.word
LEFT JOIN _if_needed AS v5 ON earlier[-2] = v5.word
LEFT JOIN _if_needed AS v6 ON earlier[-3] = v6.word
LEFT JOIN _if_needed AS v7 ON earlier[-4] = v7.word
LEFT JOIN _if_needed AS v8 ON earlier[-5] = v8.word;
