-- One row per word of the corpus: word, freq, docs.
-- Example: FROM word_counts ORDER BY freq DESC LIMIT 20
CREATE OR REPLACE VIEW word_counts AS
SELECT word, freq, docs FROM _words
WHERE NOT EXISTS (SELECT * FROM _mixed_languages('tokens'));
