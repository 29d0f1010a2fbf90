-- Maximum likelihood, p = r / N, for an (r, n_r) relation. One row per r: r, n_r, r_star, p, mass.
-- Example: FROM mle('bigram_freq_of_freq')
CREATE OR REPLACE MACRO mle(counts) AS TABLE
SELECT r, n_r, r_star, p, mass FROM _additive(counts, 0);
