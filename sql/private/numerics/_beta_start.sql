-- A first guess at the d of _beta_step. Where both shapes are large it is Abramowitz and Stegun's (1964) 26.5.22, with
-- the normal quantile of their 26.2.23, and one step from it is mostly enough.
CREATE OR REPLACE MACRO _beta_start(a, b, ln_2p) AS
CASE
    WHEN least(a, b) < 5
        THEN -0.85 * sqrt(-2 * ln_2p * (1 / a + 1 / b)) + ln_2p / 2 * (1 / a - 1 / b) * b / (a + b)
    ELSE list_transform(
        list_transform([sqrt(2 * (ln(2) - ln_2p))], lambda t: {
            'y': t - (2.515517 + (0.802853 + 0.010328 * t) * t) / (1 + (1.432788 + (0.189269 + 0.001308 * t) * t) * t),
            'h': 2 / (1 / (2 * a - 1) + 1 / (2 * b - 1))
        }),
        lambda known: 2 * (1 / (2 * b - 1) - 1 / (2 * a - 1)) * ((known.y * known.y + 2) / 6 - 2 / (3 * known.h))
        - 2 * known.y * sqrt(known.h + (known.y * known.y - 3) / 6) / known.h
    )[1]
END;
