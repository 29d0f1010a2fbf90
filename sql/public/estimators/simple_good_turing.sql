-- Gale and Sampson's (1995) Simple Good-Turing for an (r, n_r) relation. One row per r: r, n_r, r_star, p, mass,
-- z_r (N_r averaged over its gap), fitted, slope and intercept (the line through ln z_r and ln r), and uses_line.
-- The line takes over at the first r where Turing's estimate is within `z` standard deviations of it.
-- Example: FROM simple_good_turing('bigram_freq_of_freq')
CREATE OR REPLACE MACRO simple_good_turing(counts, z := 1.96) AS TABLE
SELECT * EXCLUDE (objection)
FROM _simple_good_turing(counts, z::DOUBLE)
WHERE _applies(objection)
ORDER BY r;
