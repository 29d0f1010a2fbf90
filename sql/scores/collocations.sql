-- One row per adjacent pair of a source: w1, w2, n12, n1, n2, n, docs, expected, and each measure.
-- n1 and n2 are the frequencies of the words, and n is the number of tokens.
CREATE OR REPLACE MACRO collocations(source := 'tokens', confidence := 0.99) AS TABLE
WITH _fresh_words AS (
    SELECT * FROM word_counts(source) WHERE NOT _is_stored(source)
),

_fresh_pairs AS (
    SELECT * FROM bigram_counts(source) WHERE NOT _is_stored(source)
),

_fresh_counts AS MATERIALIZED (
    SELECT * FROM _with_word_margins('_fresh_pairs', '_fresh_words')
),

_adjacent_with_mi AS (
    SELECT * FROM _with_mi('_fresh_counts', confidence) WHERE NOT _is_stored(source)
    UNION ALL
    SELECT * FROM _stored_scores(confidence) WHERE _is_stored(source)
)

SELECT * FROM _with_measures('_adjacent_with_mi', confidence);
