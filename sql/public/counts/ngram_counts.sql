-- One row per n-gram of a source: words (a list), freq, docs. `ngram` is from 1 to 8.
CREATE OR REPLACE MACRO ngram_counts(ngram := 3, source := 'tokens') AS TABLE
WITH _ngram_tokens AS (
    SELECT doc_id, sentence_id, position, word FROM _source(source)
),

_ngram_ids AS (
    SELECT id1, id2, n12, docs FROM _stored_pairs()
)

SELECT words, freq, docs
FROM (
    SELECT words, freq, docs, FALSE AS is_stored FROM _count_ngrams('_ngram_tokens', ngram)
    UNION ALL
    SELECT [word] AS words, freq, docs, TRUE AS is_stored FROM _stored_words() WHERE ngram = 1 AND freq IS NOT NULL
    UNION ALL
    SELECT [w1, w2] AS words, n12 AS freq, docs, TRUE AS is_stored FROM _spelled_pairs('_ngram_ids') WHERE ngram = 2
    UNION ALL
    SELECT words, freq, docs, TRUE AS is_stored FROM _stored_ngrams() WHERE ngram > 2 AND len(words) = ngram
)
-- Of a corpus's text only the words and pairs are stored, so its longer n-grams are counted too.
WHERE is_stored = _is_stored(source) OR (ngram > 2 AND NOT is_stored)
UNION ALL
SELECT NULL AS words, NULL AS freq, NULL AS docs WHERE NOT _valid_ngram(ngram);
