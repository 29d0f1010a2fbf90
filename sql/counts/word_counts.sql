-- One row per word of a source: word, freq, docs.
CREATE OR REPLACE MACRO word_counts(source := 'tokens') AS TABLE
SELECT word::VARCHAR AS word, freq, docs FROM _count_words(source) WHERE NOT _is_stored(source)
UNION ALL
SELECT word, freq, docs FROM _stored_words() WHERE _is_stored(source);
