-- Every estimator's p for each r of a training text, but Enhanced Good-Turing's: estimator, r, p, objection.
-- `counts` is its (r, n_r) relation, and `halves` the _joint_spectrum of its two halves.
CREATE OR REPLACE MACRO _rival_estimates(counts, halves) AS TABLE
WITH _half_held_out AS (SELECT r, r_star, mass FROM _held_out(halves)),

_half_deleted AS (SELECT * FROM _deleted(halves)),

_half_tuned AS MATERIALIZED (SELECT alpha FROM _tuned_alpha(halves))

SELECT * FROM _count_estimates(counts, 0.5)
UNION ALL BY NAME
SELECT 'tuned_lidstone' AS estimator, r, p FROM _additive(counts, (SELECT tuned.alpha FROM _half_tuned AS tuned))
UNION ALL BY NAME
SELECT 'held_out' AS estimator, r, p FROM _transferred('_half_held_out', counts)
UNION ALL BY NAME
SELECT 'deleted' AS estimator, r, p FROM _transferred('_half_deleted', counts);
