-- The exact upper confidence bound on the probability of an event seen k times in n trials.
-- Johnson (1999), eq. 5: the theta at which I_(1 - theta)(n - k, k + 1) = (1 - confidence) / 2. It is 1 at k = n.
-- Example: SELECT theta_upper(10, 1000)
CREATE OR REPLACE MACRO theta_upper(k DOUBLE, n DOUBLE, confidence DOUBLE := 0.99) AS
CASE WHEN _valid_trials(k, n, confidence) THEN _solve_upper(k, n, confidence) END;
