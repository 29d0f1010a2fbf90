-- ΔP from the lower bound on w2's rate after w1 and the upper bound on its rate elsewhere.
-- Example: SELECT conservative_delta_p(10, 40, 25, 10000)
CREATE OR REPLACE MACRO conservative_delta_p(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, confidence DOUBLE := 0.99
) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n)
        THEN _delta_p_from_rates(theta_lower(n12, n1, confidence), theta_upper(n2 - n12, n - n1, confidence))
END;
