-- Pearson's χ² over the four cells, without Yates' correction.
-- Example: SELECT chi_squared(10, 40, 25, 10000)
CREATE OR REPLACE MACRO chi_squared(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n)
        THEN n * pow(n12 * n - n1 * n2, 2) / nullif(n1 * n2 * (n - n1) * (n - n2), 0)
END;
