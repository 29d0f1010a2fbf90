-- Sends theta_lower to SciPy. As a TEMP macro it shadows the stored one, inside stored views and macros too.
CREATE OR REPLACE MACRO _solve_lower(k DOUBLE, n DOUBLE, confidence DOUBLE) AS
_scipy_theta_lower(k, n, confidence);
