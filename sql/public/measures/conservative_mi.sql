-- Pointwise mutual information that the counts support at the given confidence, in bits.
-- Johnson (1999), eq. 8: a lower bound on P(w1 | w2) over an upper bound on P(w1).
-- Example: SELECT conservative_mi(10, 40, 25, 10000)
CREATE OR REPLACE MACRO conservative_mi(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, confidence DOUBLE := 0.99) AS
_mi_from_bounds(theta_lower(n12, n2, confidence), theta_upper(n1, n, confidence));
