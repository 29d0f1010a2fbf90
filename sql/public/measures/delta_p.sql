-- ΔP, how far w1 raises the chance of w2: n12 / n1 - (n2 - n12) / (n - n1).
-- Example: SELECT delta_p(10, 40, 25, 10000)
CREATE OR REPLACE MACRO delta_p(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n) THEN _delta_p_from_rates(n12 / nullif(n1, 0), (n2 - n12) / nullif(n - n1, 0))
END;
