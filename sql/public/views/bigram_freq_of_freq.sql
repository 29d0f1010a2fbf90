-- One row per count r: how many of the V² possible pairs, n_r, were seen r times.
-- Example: FROM bigram_freq_of_freq
CREATE OR REPLACE VIEW bigram_freq_of_freq AS
SELECT r, n_r::BIGINT AS n_r FROM freq_of_freq(2)
WHERE NOT EXISTS (SELECT * FROM _mixed_languages('tokens'))
ORDER BY r;
