-- Sends theta_upper to SciPy. As a TEMP macro it shadows the stored one, inside stored views and macros too.
CREATE OR REPLACE MACRO _solve_upper(k DOUBLE, n DOUBLE, confidence DOUBLE) AS
_scipy_theta_upper(k, n, confidence);
