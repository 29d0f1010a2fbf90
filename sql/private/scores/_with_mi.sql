-- Counts (n12, n1, n2, n, docs) with their conservative_mi and robust_mi. Each bound is solved once per distinct count.
CREATE OR REPLACE MACRO _with_mi(counts, confidence) AS TABLE
WITH _kinds AS MATERIALIZED (
    SELECT DISTINCT n12, n2, docs FROM query_table(counts)
),

_conditional AS MATERIALIZED (
    SELECT n12, n2, theta_lower(n12, n2, confidence) AS bound
    FROM (SELECT DISTINCT n12, n2 FROM _kinds)
),

_both_conditional AS MATERIALIZED (
    SELECT *, _solve_lower(_robust_successes(n12, docs), _robust_trials(n2, n12, docs), confidence) AS robust_bound
    FROM _kinds
    INNER JOIN _conditional USING (n12, n2)
),

_plain AS MATERIALIZED (
    SELECT n1, n, theta_upper(n1, n, confidence) AS bound
    FROM (SELECT DISTINCT n1, n FROM query_table(counts))
)

SELECT
    counted.*,
    _mi_from_bounds(given.bound, _plain.bound) AS conservative_mi,
    _mi_from_bounds(given.robust_bound, _plain.bound) AS robust_mi
FROM query_table(counts) AS counted
LEFT JOIN _both_conditional AS given
    ON counted.n12 = given.n12 AND counted.n2 = given.n2 AND counted.docs IS NOT DISTINCT FROM given.docs
LEFT JOIN _plain ON counted.n1 = _plain.n1 AND counted.n = _plain.n;
