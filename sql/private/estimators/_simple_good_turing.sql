-- simple_good_turing, with an `objection` in place of an error.
CREATE OR REPLACE MACRO _simple_good_turing(counts, z) AS TABLE
WITH _averaged AS (
    SELECT
        *,
        CASE
            WHEN r > 0 THEN 2 * n_r / (coalesce(lead(r) OVER by_r, 2 * r - lag(r) OVER by_r) - lag(r) OVER by_r)
        END AS z_r,
        CASE WHEN lead(r) OVER by_r = r + 1 THEN lead(n_r) OVER by_r END AS n_next
    FROM _spectrum(counts)
    WINDOW by_r AS (ORDER BY r)
),

-- In a fixed order, as the switch to the line hangs on the result.
_fit AS (
    SELECT
        regr_slope(ln(z_r), ln(r) ORDER BY r) AS slope,
        regr_intercept(ln(z_r), ln(r) ORDER BY r) AS intercept,
        sum(CASE WHEN r = 1 THEN n_r ELSE 0 END) AS singletons
    FROM _averaged
    WHERE r > 0
),

_candidates AS (
    SELECT
        *,
        (r + 1) * n_next / n_r AS by_turing,
        (r + 1) * pow((r + 1) / r, slope) AS by_line,
        z * (r + 1) / n_r * sqrt(n_next * (1 + n_next / n_r)) AS tolerance
    FROM _averaged, _fit
),

_switched AS (
    SELECT
        *,
        bool_or(r > 0 AND coalesce(abs(by_turing - by_line) <= tolerance, TRUE)) OVER (ORDER BY r) AS uses_line,
        CASE WHEN uses_line THEN by_line ELSE by_turing END AS weight,
        singletons / total AS unseen_mass
    FROM _candidates
)

SELECT
    r,
    n_r,
    r_star,
    p,
    mass,
    z_r,
    CASE WHEN r > 0 THEN exp(intercept + slope * ln(r)) END AS fitted,
    slope,
    intercept,
    uses_line,
    coalesce(
        _singleton_objection('Simple Good-Turing', singletons, total),
        CASE
            -- A slope of exactly -1 may come out on either side of it.
            WHEN slope > -1 + 1e-9
                THEN printf(
                    'Simple Good-Turing does not apply: the fitted slope is %.3f, above -1. Use lidstone.', slope
                )
        END
    ) AS objection
FROM _renormalised('_switched');
