-- The t-score: (n12 - E) / sqrt(n12).
-- Example: SELECT t_score(10, 40, 25, 10000)
CREATE OR REPLACE MACRO t_score(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE WHEN _has_margins(n12, n1, n2, n) THEN (n12 - _expected(n1, n2, n)) / sqrt(n12) END;
