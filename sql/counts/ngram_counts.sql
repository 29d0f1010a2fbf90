-- One row per n-gram of a source: words (a list), freq, docs. `ngram` is from 1 to 8.
CREATE OR REPLACE MACRO ngram_counts(ngram := 3, source := 'tokens') AS TABLE
SELECT [word] AS words, freq, docs FROM word_counts(source) WHERE ngram = 1 AND freq IS NOT NULL
UNION ALL
SELECT [w1, w2] AS words, n12 AS freq, docs FROM bigram_counts(source) WHERE ngram = 2
UNION ALL
SELECT words, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _histories(source, ngram)
WHERE ngram > 2 AND len(words) = ngram
GROUP BY words
UNION ALL
SELECT words, freq, docs FROM _stored_ngrams() WHERE _is_stored(source) AND ngram > 2 AND len(words) = ngram
UNION ALL
SELECT NULL AS words, NULL AS freq, NULL AS docs WHERE NOT _valid_ngram(ngram);
