-- The `top_n` best of each part of some _counts_in_parts, in order, with every measure. Ties fall as in `best_pairs`.
CREATE OR REPLACE MACRO _best_of_parts(counts, measure, top_n, confidence) AS TABLE
WITH _with_keys AS (
    SELECT
        *,
        COLUMNS(lambda name: name = _pair_measure(measure)) AS _score,
        COLUMNS(lambda name: name = _conservative_twin(_pair_measure(measure))) AS _twin
    FROM _scored(counts, confidence)
),

_standings AS (
    SELECT *, row_number() OVER (PARTITION BY part_number ORDER BY _score DESC, _twin DESC, w2) AS standing
    FROM _with_keys
)

SELECT * EXCLUDE (part_number, node_log_dice, _score, _twin, standing), node_log_dice
FROM _standings
WHERE coalesce(standing <= row_limit(top_n), TRUE)
ORDER BY part_number, standing;
