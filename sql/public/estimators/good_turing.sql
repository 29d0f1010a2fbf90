-- Good-Turing for an (r, n_r) relation. One row per r: r, n_r, r_star, p, mass, turing.
-- `turing` is (r + 1) N_(r+1) / N_r. It stands for r below `threshold`, unless N_(r+1) is 0.
-- The unseen get N_1 / N, and the seen are renormalised.
-- Example: FROM good_turing('bigram_freq_of_freq')
CREATE OR REPLACE MACRO good_turing(counts, threshold := 10) AS TABLE
SELECT * EXCLUDE (objection)
FROM _good_turing(counts, _whole_count(threshold))
WHERE _applies(objection)
ORDER BY r;
