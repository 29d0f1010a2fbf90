-- True for k successes in n trials, NULL if anything is NULL, and an error otherwise.
CREATE OR REPLACE MACRO _valid_trials(k, n, confidence) AS
CASE
    WHEN k + n + confidence IS NULL THEN NULL
    WHEN NOT (k >= 0 AND k <= n AND isfinite(n))
        THEN error('k = ' || k || ' successes in n = ' || n || ' trials is impossible. Pass 0 <= k <= n.')
    WHEN least(k, n - k) > 0 AND least(k, n - k) < 1
        THEN error('k = ' || k || ' of n = ' || n || ' is a fraction of one event. Pass counts, not proportions.')
    ELSE _valid_confidence(confidence)
END;
