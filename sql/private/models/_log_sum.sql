-- The _exact_sum of logarithms, of which that of 0 may be one.
CREATE OR REPLACE MACRO _log_sum(x) AS
CASE WHEN bool_and(isfinite(x)) THEN _exact_sum(if(isfinite(x), x, 0)) ELSE sum(x) END;
