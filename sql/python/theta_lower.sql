-- Sends theta_lower to SciPy. As a TEMP macro it shadows the stored one, inside stored views too.
CREATE OR REPLACE TEMP MACRO theta_lower(k DOUBLE, n DOUBLE, confidence DOUBLE := 0.99) AS
CASE WHEN _valid_trials(k, n, confidence) THEN _scipy_theta_lower(k, n, confidence) END;
