-- Counts (n12, n1, n2, n, witnesses) with their conservative_mi and robust_mi.
-- Each bound is solved once per distinct count.
CREATE OR REPLACE MACRO _with_mi(counts, confidence) AS TABLE
WITH _kinds AS MATERIALIZED (
    SELECT DISTINCT n12, n2, witnesses FROM query_table(counts)
),

_given_second AS (
    SELECT *, _robust_lower(n12, n2, witnesses, confidence) AS robust_low
    FROM _kinds AS kind
    LEFT JOIN (SELECT n12, n2, theta_lower(n12, n2, confidence) AS low FROM _kinds GROUP BY n12, n2) USING (n12, n2)
)

SELECT
    counted.*,
    _mi_from_bounds(given.low, plain.high) AS conservative_mi,
    _mi_from_bounds(given.robust_low, plain.high) AS robust_mi
FROM query_table(counts) AS counted
LEFT JOIN _given_second AS given
    ON counted.n12 = given.n12 AND counted.n2 = given.n2 AND counted.witnesses IS NOT DISTINCT FROM given.witnesses
LEFT JOIN (SELECT n1, n, theta_upper(n1, n, confidence) AS high FROM query_table(counts) GROUP BY n1, n) AS plain
    ON counted.n1 = plain.n1 AND counted.n = plain.n;
