-- theta_upper without its checks.
CREATE OR REPLACE MACRO _solve_upper(k DOUBLE, n DOUBLE, confidence DOUBLE) AS
CASE
    WHEN k + n + confidence IS NULL THEN NULL
    WHEN k = n THEN 1
    ELSE 1 / (1 + _beta_odds(n - k, k + 1, confidence))
END;
