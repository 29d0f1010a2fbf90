-- Conservative MI that counts documents. The pair's occurrences in one document are one event, and the event that
-- made it a candidate is left out, so a pair in one document scores -inf. NULL where `docs` is NULL.
-- Example: SELECT robust_mi(10, 40, 25, 10000, 6)
CREATE OR REPLACE MACRO robust_mi(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, docs DOUBLE, confidence DOUBLE := 0.99
) AS
_mi_from_bounds(_robust_lower(n12, n2, docs, confidence), theta_upper(n1, n, confidence));
