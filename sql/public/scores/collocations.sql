-- One row per adjacent pair of a source: w1, w2, n12, n1, n2, n, docs, expected, and each measure.
-- n1 and n2 are the frequencies of the words, and n is the number of tokens.
CREATE OR REPLACE MACRO collocations(source := 'tokens', confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS MATERIALIZED (SELECT * FROM _lexicon(source)),

_every_word AS MATERIALIZED (
    SELECT * FROM _word_list('_source_lexicon')
),

_counted_pairs AS MATERIALIZED (
    SELECT * FROM _adjacent_pairs('_source_ids', '_source_lexicon', '_every_word')
),

-- The whole corpus has these counts stored, and at 0.99 their bounds too.
_pair_counts AS NOT MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, docs FROM _stored_or(source, '_pairs', '_counted_pairs')
),

_solved_pairs AS (
    SELECT * FROM _bounded('_pair_counts', confidence)
),

_bounded_pairs AS (
    SELECT * FROM _stored_or(source, '_pairs', '_solved_pairs', applies := confidence IS NOT DISTINCT FROM 0.99)
)

SELECT * FROM _with_measures('_bounded_pairs');
