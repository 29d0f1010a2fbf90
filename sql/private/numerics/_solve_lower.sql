-- theta_lower without its checks. The optimiser keeps any window that can call error(), even an unused one.
CREATE OR REPLACE MACRO _solve_lower(k DOUBLE, n DOUBLE, confidence DOUBLE) AS
CASE
    WHEN k + n + confidence IS NULL THEN NULL
    WHEN k = 0 THEN 0
    -- Most pairs are seen once, and then 1 - (1 - theta)^n is the whole tail.
    WHEN k = 1 THEN -_expm1(_log1p((confidence - 1) / 2) / n)
    ELSE 1 / (1 + 1 / _beta_odds(k, n - k + 1, confidence))
END;
