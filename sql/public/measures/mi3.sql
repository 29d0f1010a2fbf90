-- Cubed mutual information: log2(n12³ / E).
-- Example: SELECT mi3(10, 40, 25, 10000)
CREATE OR REPLACE MACRO mi3(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
pmi(n12, n1, n2, n) + 2 * log2(n12);
