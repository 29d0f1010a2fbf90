-- `collocations`, sure to hold each pair whose conservative MI is `lowest` or more. The others may be left uncounted.
CREATE OR REPLACE MACRO _collocations(source, confidence, lowest) AS TABLE
WITH _fresh_words AS MATERIALIZED (
    SELECT * FROM _lexicon(source) WHERE NOT _is_stored(source)
),

_fresh_size AS MATERIALIZED (
    SELECT sum(freq)::BIGINT AS n FROM _fresh_words
),

_promising_words AS MATERIALIZED (
    SELECT *
    FROM _fresh_words
    SEMI JOIN _reaching('_fresh_words', (SELECT _fresh_size.n FROM _fresh_size), confidence, lowest) USING (freq)
),

_fresh_counts AS MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, docs
    FROM _adjacent_pairs(source, '_promising_words'), _fresh_size
    WHERE NOT _is_stored(source)
),

_scored_ids AS (
    SELECT * FROM _stored_scores(confidence)
),

_adjacent_with_mi AS (
    SELECT * FROM _with_mi('_fresh_counts', confidence) WHERE NOT _is_stored(source)
    UNION ALL
    SELECT * FROM _spelled_pairs('_scored_ids') WHERE _is_stored(source)
)

SELECT * FROM _with_measures('_adjacent_with_mi', confidence);
