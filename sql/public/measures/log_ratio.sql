-- Hardie's (2014) log ratio: log2 of w2's rate after w1 over its rate elsewhere. Infinite when one rate is 0.
-- Example: SELECT log_ratio(10, 40, 25, 10000)
CREATE OR REPLACE MACRO log_ratio(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n) AND n1 > 0 AND n1 < n AND n2 > 0 THEN _log_ratio_from_share(n12 / n2, n1, n)
END;
