-- The exact lower confidence bound on the probability of an event seen k times in n trials.
-- Johnson (1999), eq. 4: the theta at which I_theta(k, n - k + 1) = (1 - confidence) / 2. It is 0 at k = 0.
-- Example: SELECT theta_lower(10, 1000)
CREATE OR REPLACE MACRO theta_lower(k DOUBLE, n DOUBLE, confidence DOUBLE := 0.99) AS
CASE WHEN _valid_trials(k, n, confidence) THEN _solve_lower(k, n, confidence) END;
