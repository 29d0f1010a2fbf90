-- Pair counts with both bounds on MI, and with whatever else it takes to rank them by a measure.
CREATE OR REPLACE MACRO _with_score(counts, measure, confidence) AS TABLE
WITH _only_mi AS (
    SELECT
        *,
        NULL AS conservative_mi_reverse, NULL AS conservative_log_dice, NULL AS conservative_delta_p,
        NULL AS conservative_log_ratio, NULL AS robust_log_dice
    FROM _with_mi(counts, confidence)
),

_every_bound AS (SELECT * FROM _bounded(counts, confidence))

SELECT *
FROM _with_measures(
    if(_pair_measure(measure) SIMILAR TO '(conservative|robust)_.*[^i]', '_every_bound', '_only_mi')
);
