-- Counts (n12, n1, n2, n, witnesses) with their conservative_mi and robust_mi.
-- Each bound is solved once per distinct count.
CREATE OR REPLACE MACRO _with_mi(counts, confidence) AS TABLE
WITH _kinds AS MATERIALIZED (
    SELECT DISTINCT n12, n2, witnesses FROM query_table(counts)
)

SELECT
    counted.*,
    _mi_from_bounds(given_second.bound, plain.bound) AS conservative_mi,
    _mi_from_bounds(in_bursts.bound, plain.bound) AS robust_mi
FROM query_table(counts) AS counted
LEFT JOIN (SELECT n12, n2, theta_lower(n12, n2, confidence) AS bound FROM _kinds GROUP BY n12, n2) AS given_second
    ON counted.n12 = given_second.n12 AND counted.n2 = given_second.n2
LEFT JOIN (
    SELECT n12, n2, witnesses, _robust_lower(n12, n2, witnesses, confidence) AS bound
    FROM _kinds
    GROUP BY n12, n2, witnesses
) AS in_bursts ON counted.n12 = in_bursts.n12 AND counted.n2 = in_bursts.n2 AND counted.witnesses = in_bursts.witnesses
LEFT JOIN (SELECT n1, n, theta_upper(n1, n, confidence) AS bound FROM query_table(counts) GROUP BY n1, n) AS plain
    ON counted.n1 = plain.n1 AND counted.n = plain.n;
