-- The estimators that need only an (r, n_r) relation, side by side: estimator, r, p, objection.
CREATE OR REPLACE MACRO _count_estimates(counts, alpha) AS TABLE
SELECT 'mle' AS estimator, r, p FROM mle(counts)
UNION ALL BY NAME
SELECT 'laplace' AS estimator, r, p FROM laplace(counts)
UNION ALL BY NAME
SELECT 'lidstone' AS estimator, r, p FROM lidstone(counts, alpha)
UNION ALL BY NAME
SELECT 'good_turing' AS estimator, r, p, objection FROM _good_turing(counts, 10)
UNION ALL BY NAME
SELECT 'simple_good_turing' AS estimator, r, p, objection FROM _simple_good_turing(counts, 1.96);
