-- One row per n-gram of a source: words (a list), freq, docs. `ngram` is from 1 to 8.
-- Example: FROM ngram_counts(3) ORDER BY freq DESC LIMIT 20
CREATE OR REPLACE MACRO ngram_counts(ngram := 3, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_counted_ngrams AS (
    SELECT * FROM _count_ngrams('_source_words', ngram)
)

SELECT * FROM _stored_ngrams_or(source, ngram, '_counted_ngrams')
UNION ALL
SELECT NULL AS words, NULL AS freq, NULL AS docs WHERE NOT _valid_ngram(ngram);
