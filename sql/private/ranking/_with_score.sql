-- Pair counts with whatever it takes to rank them by a measure and, if `with_mi`, with both bounds on MI. The bounds
-- that are not needed are NULL.
CREATE OR REPLACE MACRO _with_score(counts, measure, confidence, with_mi := TRUE) AS TABLE
WITH _no_mi AS (SELECT *, NULL::DOUBLE AS conservative_mi, NULL::DOUBLE AS robust_mi FROM query_table(counts)),

_only_mi AS (SELECT * FROM _with_mi(counts, confidence)),

_few_bounds AS (
    SELECT
        *,
        NULL AS conservative_mi_reverse, NULL AS conservative_log_dice, NULL AS conservative_delta_p,
        NULL AS conservative_log_ratio, NULL AS robust_log_dice
    FROM query_table(if(with_mi OR ends_with(_pair_measure(measure), '_mi'), '_only_mi', '_no_mi'))
),

_every_bound AS (SELECT * FROM _bounded(counts, confidence))

SELECT *
FROM _with_measures(
    if(_pair_measure(measure) SIMILAR TO '(conservative|robust)_.*[^i]', '_every_bound', '_few_bounds')
);
