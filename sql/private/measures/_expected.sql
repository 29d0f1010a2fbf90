-- The count of a pair of independent words.
CREATE OR REPLACE MACRO _expected(n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
n1 * n2 / nullif(n, 0);
