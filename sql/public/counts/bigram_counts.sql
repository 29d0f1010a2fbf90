-- One row per adjacent pair of a source: w1, w2, n12, docs.
CREATE OR REPLACE MACRO bigram_counts(source := 'tokens') AS TABLE
WITH _paired_words AS (
    SELECT doc_id, sentence_id, position, word FROM _source(source)
),

_paired_ids AS (
    SELECT * FROM _stored_pairs()
)

SELECT w1, w2, n12, docs
FROM (
    SELECT w1, w2, n12, docs, FALSE AS is_stored FROM _count_pairs('_paired_words')
    UNION ALL
    SELECT w1, w2, n12, docs, TRUE AS is_stored FROM _spelled_pairs('_paired_ids')
)
WHERE is_stored = _is_stored(source);
