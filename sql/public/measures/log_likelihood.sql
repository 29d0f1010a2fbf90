-- Dunning's (1993) G²: twice the sum of O ln(O / E) over the four cells. Unsigned.
-- Example: SELECT log_likelihood(10, 40, 25, 10000)
CREATE OR REPLACE MACRO log_likelihood(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
CASE
    WHEN _has_four_cells(n12, n1, n2, n)
        -- E is written out, as each nested macro makes every ranking slower to bind.
        THEN 2 * greatest(
            _cell_deviance(n12, n1 * n2 / n, n12 - n1 * n2 / n)
            + _cell_deviance(n1 - n12, n1 * (n - n2) / n, n1 * n2 / n - n12)
            + _cell_deviance(n2 - n12, (n - n1) * n2 / n, n1 * n2 / n - n12)
            + _cell_deviance(n - n1 - n2 + n12, (n - n1) * (n - n2) / n, n12 - n1 * n2 / n),
            0
        )
END;
