-- Evert's (2022) LRC: the end of the log ratio's confidence interval that is nearer to 0, or 0 if it spans 0.
-- Example: SELECT conservative_log_ratio(10, 40, 25, 10000)
CREATE OR REPLACE MACRO conservative_log_ratio(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, confidence DOUBLE := 0.99
) AS
_log_ratio_from_bounds(theta_lower(n12, n2, confidence), theta_upper(n12, n2, confidence), n12, n1, n2, n);
