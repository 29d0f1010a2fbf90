-- G², negative when the pair is rarer than expected.
-- Example: SELECT signed_log_likelihood(10, 40, 25, 10000)
CREATE OR REPLACE MACRO signed_log_likelihood(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE WHEN n12 < _expected(n1, n2, n) THEN -1 ELSE 1 END * log_likelihood(n12, n1, n2, n);
