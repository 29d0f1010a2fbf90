-- Conservative MI with the two words' roles swapped.
-- Johnson (1999), eq. 9: a lower bound on P(w2 | w1) over an upper bound on P(w2).
-- Example: SELECT conservative_mi_reverse(10, 40, 25, 10000)
CREATE OR REPLACE MACRO conservative_mi_reverse(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, confidence DOUBLE := 0.99
) AS
conservative_mi(n12, n2, n1, n, confidence);
