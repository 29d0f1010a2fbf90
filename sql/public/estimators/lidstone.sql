-- Lidstone's law, p = (r + λ) / (N + Bλ), for an (r, n_r) relation. `alpha` is λ; ½ is Jeffreys-Perks.
-- One row per r: r, n_r, r_star, p, mass, and mixture_weight, the weight μ of the MLE against the uniform.
-- Where n_r is not known for r = 0, as for words, all that is unseen shares one bin.
-- Example: FROM lidstone('bigram_freq_of_freq')
CREATE OR REPLACE MACRO lidstone(counts, alpha := 0.5) AS TABLE
SELECT *
FROM _additive(counts, alpha::DOUBLE)
WHERE
    CASE
        WHEN alpha::DOUBLE > 0 AND isfinite(alpha::DOUBLE) THEN TRUE
        ELSE error(concat('Lidstone cannot add ', alpha, ' to each count. Give an alpha above 0, or use mle.'))
    END
ORDER BY r;
