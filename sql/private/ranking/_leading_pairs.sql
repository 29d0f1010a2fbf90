-- The `top_n` best of some scored pairs, or of each part if `by_part`, with their counts, their MI, and their `_score`
-- and `_tie` by a measure. A robust measure's ties fall to the conservative one.
CREATE OR REPLACE MACRO _leading_pairs(scored, measure, top_n, by_part := FALSE) AS TABLE
WITH _keyed_pairs AS NOT MATERIALIZED (
    SELECT
        COLUMNS('^(part|part_number|w1|w2|n12|n1|n2|n|docs|witnesses|node_log_dice|conservative_mi|robust_mi)$'),
        COLUMNS(lambda name: name = _pair_measure(measure)) AS _score,
        COLUMNS(lambda name: name = _conservative_twin(_pair_measure(measure))) AS _tie
    FROM query_table(scored)
),

_of_all AS (
    SELECT COLUMNS(lambda name: name <> 'part_number'), 1 AS part_number
    FROM _keyed_pairs
    ORDER BY _score DESC, _tie DESC, w1, w2
    LIMIT row_limit(top_n)
),

_of_each AS (
    SELECT *
    FROM _keyed_pairs
    QUALIFY coalesce(
        row_number() OVER (PARTITION BY part_number ORDER BY _score DESC, _tie DESC, w1, w2) <= row_limit(top_n), TRUE
    )
)

SELECT * FROM query_table(if(by_part, '_of_each', '_of_all'));
