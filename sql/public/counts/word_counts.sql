-- One row per word of a source: word, freq, docs.
-- Example: FROM word_counts('lower_ids') ORDER BY freq DESC LIMIT 20
CREATE OR REPLACE MACRO word_counts(source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_counted_words AS (
    SELECT * FROM _count_words('_source_words')
)

SELECT word, freq, docs FROM _stored_or(source, '_words', '_counted_words');
