-- The rows of _with_mi with `expected` and every other measure.
-- A bound is solved on the first row that has its counts, and a window shares it with the others.
-- The optimiser removes unused windows, which it would not do for joins, so a query pays for what it reads.
CREATE OR REPLACE MACRO _with_measures(scored, confidence) AS TABLE
WITH _marked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY n12, n1) = 1 AS _first_for_given_first,
        row_number() OVER (PARTITION BY n12, n2) = 1 AS _first_for_given_second,
        row_number() OVER (PARTITION BY n2, n) = 1 AS _first_for_second,
        row_number() OVER (PARTITION BY n12, n1 + n2) = 1 AS _first_for_either,
        row_number() OVER (PARTITION BY n2 - n12, n - n1) = 1 AS _first_for_elsewhere,
        row_number() OVER (PARTITION BY n12, n1 + n2, docs) = 1 AS _first_for_bursts
    FROM query_table(scored)
),

_bounded AS (
    SELECT
        * EXCLUDE (
            _first_for_given_first, _first_for_given_second, _first_for_second, _first_for_either,
            _first_for_elsewhere, _first_for_bursts
        ),
        max(CASE WHEN _first_for_given_first THEN _solve_lower(n12, n1, confidence) END)
            OVER (PARTITION BY n12, n1) AS _given_first,
        max(CASE WHEN _first_for_given_second THEN _solve_lower(n12, n2, confidence) END)
            OVER (PARTITION BY n12, n2) AS _share_lower,
        max(CASE WHEN _first_for_given_second THEN _solve_upper(n12, n2, confidence) END)
            OVER (PARTITION BY n12, n2) AS _share_upper,
        max(CASE WHEN _first_for_second THEN _solve_upper(n2, n, confidence) END)
            OVER (PARTITION BY n2, n) AS _second,
        max(CASE WHEN _first_for_either THEN _solve_lower(n12, n1 + n2 - n12, confidence) END)
            OVER (PARTITION BY n12, n1 + n2) AS _jaccard,
        max(CASE WHEN _first_for_elsewhere AND n2 - n12 <= n - n1 THEN _solve_upper(n2 - n12, n - n1, confidence) END)
            OVER (PARTITION BY n2 - n12, n - n1) AS _elsewhere,
        max(CASE
            WHEN _first_for_bursts
                THEN _solve_lower(_robust_successes(n12, docs), _robust_trials(n1 + n2 - n12, n12, docs), confidence)
        END) OVER (PARTITION BY n12, n1 + n2, docs) AS _robust_jaccard
    FROM _marked
)

SELECT
    * EXCLUDE (
        conservative_mi, robust_mi,
        _given_first, _share_lower, _share_upper, _second, _jaccard, _elsewhere, _robust_jaccard
    ),
    _expected(n1, n2, n) AS expected,
    conservative_mi,
    _mi_from_bounds(_given_first, _second) AS conservative_mi_reverse,
    pmi(n12, n1, n2, n) AS pmi,
    log_likelihood(n12, n1, n2, n) AS log_likelihood,
    signed_log_likelihood(n12, n1, n2, n) AS signed_log_likelihood,
    chi_squared(n12, n1, n2, n) AS chi_squared,
    t_score(n12, n1, n2, n) AS t_score,
    z_score(n12, n1, n2, n) AS z_score,
    log_dice(n12, n1, n2, n) AS log_dice,
    npmi(n12, n1, n2, n) AS npmi,
    mi3(n12, n1, n2, n) AS mi3,
    delta_p(n12, n1, n2, n) AS delta_p,
    log_ratio(n12, n1, n2, n) AS log_ratio,
    _log_dice_from_jaccard(_jaccard) AS conservative_log_dice,
    _delta_p_from_rates(_given_first, _elsewhere) AS conservative_delta_p,
    _log_ratio_from_bounds(_share_lower, _share_upper, n12, n1, n2, n) AS conservative_log_ratio,
    robust_mi,
    _log_dice_from_jaccard(_robust_jaccard) AS robust_log_dice
FROM _bounded;
