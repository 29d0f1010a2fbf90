-- Laplace's law, p = (r + 1) / (N + B), for an (r, n_r) relation. One row per r: r, n_r, r_star, p, mass.
-- Where n_r is not known for r = 0, as for words, all that is unseen shares one bin.
-- Example: FROM laplace('bigram_freq_of_freq')
CREATE OR REPLACE MACRO laplace(counts) AS TABLE
SELECT r, n_r, r_star, p, mass FROM _additive(counts, 1);
