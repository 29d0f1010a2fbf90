-- Pointwise mutual information in bits: log2(n12 / E), where E = n1 n2 / n.
-- Example: SELECT pmi(10, 40, 25, 10000)
CREATE OR REPLACE MACRO pmi(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE WHEN _has_margins(n12, n1, n2, n) THEN log2(n12 / _expected(n1, n2, n)) END;
