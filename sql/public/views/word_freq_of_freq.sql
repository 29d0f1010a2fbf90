-- One row per count r: how many words, n_r, were seen r times. The number of unseen words is unknown, so NULL.
-- Example: FROM word_freq_of_freq
CREATE OR REPLACE VIEW word_freq_of_freq AS
SELECT r, n_r::BIGINT AS n_r FROM freq_of_freq(1)
WHERE NOT EXISTS (SELECT * FROM _mixed_languages('tokens'))
ORDER BY r;
