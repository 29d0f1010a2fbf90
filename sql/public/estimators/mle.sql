-- Maximum likelihood, p = r / N, for an (r, n_r) relation. One row per r: r, n_r, r_star, p, mass.
CREATE OR REPLACE MACRO mle(counts) AS TABLE
SELECT r, n_r, r_star, p, mass FROM _additive(counts, 0);
