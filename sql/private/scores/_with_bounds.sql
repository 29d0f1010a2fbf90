-- The rows of _with_mi with the other bounded measures. Each join solves its bounds once per distinct count, and
-- only if a query reads them. `counts` has the same rows, and need not have their MI.
CREATE OR REPLACE MACRO _with_bounds(scored, counts, confidence) AS TABLE
WITH _cells AS NOT MATERIALIZED (
    SELECT n12, n1, n2, n, witnesses, n1 + n2 - n12 AS either, n2 - n12 AS elsewhere, n - n1 AS others
    FROM query_table(counts)
),

_given_first AS (
    SELECT n12, n1, _solve_lower(n12, n1, confidence) AS low FROM _cells GROUP BY n12, n1
),

_given_second AS (
    SELECT n12, n2, _solve_lower(n12, n2, confidence) AS low, _solve_upper(n12, n2, confidence) AS high
    FROM _cells
    GROUP BY n12, n2
),

_second AS (
    SELECT n2, n, _solve_upper(n2, n, confidence) AS high FROM _cells GROUP BY n2, n
),

_elsewhere AS (
    SELECT elsewhere, others, CASE WHEN elsewhere <= others THEN _solve_upper(elsewhere, others, confidence) END AS high
    FROM _cells
    GROUP BY elsewhere, others
),

-- logDice depends on the margins only through their sum.
_dice AS (
    SELECT n12, either, conservative_log_dice(n12, either, n12, either, confidence) AS score
    FROM _cells
    GROUP BY n12, either
),

_robust_dice AS (
    SELECT n12, either, witnesses, robust_log_dice(n12, either, n12, either, witnesses, confidence) AS score
    FROM _cells
    GROUP BY n12, either, witnesses
)

SELECT
    pair.* EXCLUDE (_either, _elsewhere, _others),
    _mi_from_bounds(_given_first.low, _second.high) AS conservative_mi_reverse,
    _dice.score AS conservative_log_dice,
    _delta_p_from_rates(_given_first.low, _elsewhere.high) AS conservative_delta_p,
    _log_ratio_from_bounds(_given_second.low, _given_second.high, pair.n12, pair.n1, pair.n2, pair.n)
        AS conservative_log_ratio,
    _robust_dice.score AS robust_log_dice
FROM (SELECT *, n1 + n2 - n12 AS _either, n2 - n12 AS _elsewhere, n - n1 AS _others FROM query_table(scored)) AS pair
LEFT JOIN _given_first ON pair.n12 = _given_first.n12 AND pair.n1 = _given_first.n1
LEFT JOIN _given_second ON pair.n12 = _given_second.n12 AND pair.n2 = _given_second.n2
LEFT JOIN _second ON pair.n2 = _second.n2 AND pair.n = _second.n
LEFT JOIN _elsewhere ON pair._elsewhere = _elsewhere.elsewhere AND pair._others = _elsewhere.others
LEFT JOIN _dice ON pair.n12 = _dice.n12 AND pair._either = _dice.either
LEFT JOIN _robust_dice
    ON
        pair.n12 = _robust_dice.n12 AND pair._either = _robust_dice.either
        AND pair.witnesses = _robust_dice.witnesses;
