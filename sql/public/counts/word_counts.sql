-- One row per word of a source: word, freq, docs.
CREATE OR REPLACE MACRO word_counts(source := 'tokens') AS TABLE
WITH _counted_words AS (
    SELECT doc_id, word FROM _source(source)
)

SELECT word, freq, docs
FROM (
    SELECT word, freq, docs, FALSE AS is_stored FROM _count_words('_counted_words')
    UNION ALL
    SELECT word, freq, docs, TRUE AS is_stored FROM _stored_words()
)
WHERE is_stored = _is_stored(source);
