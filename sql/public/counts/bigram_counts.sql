-- One row per adjacent pair of a source: w1, w2, n12, docs.
CREATE OR REPLACE MACRO bigram_counts(source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_every_word AS MATERIALIZED (
    SELECT * FROM _word_list('_source_lexicon')
),

_counted_pairs AS (
    SELECT * FROM _adjacent_pairs('_source_ids', '_source_lexicon', '_every_word')
)

SELECT w1, w2, n12, docs FROM _stored_or(source, '_pairs', '_counted_pairs');
