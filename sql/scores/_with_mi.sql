-- Counts (n12, n1, n2, n) with their conservative_mi. Each bound is solved once per distinct count.
CREATE OR REPLACE MACRO _with_mi(counts, confidence) AS TABLE
WITH _conditional AS MATERIALIZED (
    SELECT n12, n2, theta_lower(n12, n2, confidence) AS bound
    FROM (SELECT DISTINCT n12, n2 FROM query_table(counts))
),

_plain AS MATERIALIZED (
    SELECT n1, n, theta_upper(n1, n, confidence) AS bound
    FROM (SELECT DISTINCT n1, n FROM query_table(counts))
)

SELECT counted.*, _mi_from_bounds(_conditional.bound, _plain.bound) AS conservative_mi
FROM query_table(counts) AS counted
LEFT JOIN _conditional ON counted.n12 = _conditional.n12 AND counted.n2 = _conditional.n2
LEFT JOIN _plain ON counted.n1 = _plain.n1 AND counted.n = _plain.n;
