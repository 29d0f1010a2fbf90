-- True for k successes in n trials, NULL if anything is NULL, and an error otherwise.
CREATE OR REPLACE MACRO _valid_trials(k, n, confidence) AS
CASE
    WHEN k + n + confidence IS NULL THEN NULL
    WHEN k >= 0 AND k <= n AND isfinite(n) THEN _valid_confidence(confidence)
    ELSE error('k = ' || k || ' successes in n = ' || n || ' trials is impossible. Pass k, then n, with 0 <= k <= n.')
END;
