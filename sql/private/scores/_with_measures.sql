-- The rows of _with_bounds with `expected` and the measures that are plain arithmetic, in the order of a ranking.
CREATE OR REPLACE MACRO _with_measures(bounded) AS TABLE
SELECT
    COLUMNS(lambda name: name NOT IN (
        'conservative_mi', 'conservative_mi_reverse', 'conservative_log_dice', 'conservative_delta_p',
        'conservative_log_ratio', 'robust_mi', 'robust_log_dice'
    )),
    _expected(n1, n2, n) AS expected,
    conservative_mi,
    conservative_mi_reverse,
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
    conservative_log_dice,
    conservative_delta_p,
    conservative_log_ratio,
    robust_mi,
    robust_log_dice
FROM query_table(bounded);
