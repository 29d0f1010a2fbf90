-- The (words, freq, docs) of `counted`, or what the corpus stores of them: its words, its pairs, and imported n-grams.
CREATE OR REPLACE MACRO _stored_ngrams_or(source, ngram, counted) AS TABLE
SELECT words, freq, docs FROM query_table(counted) WHERE ngram > 2 OR NOT _is_whole(source, 'tokens')
UNION ALL
SELECT *
FROM (
    SELECT [word] AS words, freq, docs FROM _stored('_words') WHERE ngram = 1 AND freq IS NOT NULL
    UNION ALL
    SELECT * FROM (SELECT [w1, w2] AS words, n12 AS freq, docs FROM _stored('_pairs')) WHERE ngram = 2
)
WHERE _is_whole(source, 'tokens')
UNION ALL
SELECT words, freq, docs FROM _imported_ngrams(source) WHERE ngram > 2 AND len(words) = ngram;
