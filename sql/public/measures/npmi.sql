-- Bouma's (2009) normalised PMI, from -1 to 1: pmi / -log2(n12 / n).
-- Example: SELECT npmi(10, 40, 25, 10000)
CREATE OR REPLACE MACRO npmi(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE
    WHEN _has_margins(n12, n1, n2, n) IS NOT TRUE THEN NULL
    WHEN n12 = 0 THEN -1
    WHEN n12 = n THEN 1
    ELSE least(pmi(n12, n1, n2, n) / log2(n / n12), 1)
END;
