-- The language_model that some model_entries of up to `ngram` words and their model_words stand for: words, p, backoff.
-- Example: WITH lexicon AS (FROM model_words()), entries AS (FROM model_entries('lexicon', 'katz', 2))
--     FROM spelled_model('entries', 'lexicon', 2)
CREATE OR REPLACE MACRO spelled_model(entries, lexicon, ngram) AS TABLE
SELECT
    CASE length
        WHEN 1 THEN [v1.word]
        WHEN 2 THEN [v2.word, v1.word]
        WHEN 3 THEN [v3.word, v2.word, v1.word]
        WHEN 4 THEN [v4.word, v3.word, v2.word, v1.word]
        WHEN 5 THEN [v5.word, v4.word, v3.word, v2.word, v1.word]
        WHEN 6 THEN [v6.word, v5.word, v4.word, v3.word, v2.word, v1.word]
        WHEN 7 THEN [v7.word, v6.word, v5.word, v4.word, v3.word, v2.word, v1.word]
        WHEN 8 THEN [v8.word, v7.word, v6.word, v5.word, v4.word, v3.word, v2.word, v1.word]
    END AS words,
    p,
    backoff
FROM _streamed(entries)
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 1) AS v1 ON w1 = v1.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 2) AS v2 ON w2 = v2.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 3) AS v3 ON w3 = v3.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 4) AS v4 ON w4 = v4.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 5) AS v5 ON w5 = v5.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 6) AS v6 ON w6 = v6.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 7) AS v7 ON w7 = v7.id
LEFT JOIN (SELECT * FROM query_table(lexicon) WHERE ngram >= 8) AS v8 ON w8 = v8.id;
