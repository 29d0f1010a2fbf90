-- One row per adjacent pair of the corpus: w1, w2, n12, docs, witnesses.
-- Example: FROM bigram_counts ORDER BY n12 DESC LIMIT 20
CREATE OR REPLACE VIEW bigram_counts AS
SELECT w1, w2, n12, docs, witnesses FROM _pairs
WHERE NOT EXISTS (SELECT * FROM _mixed_languages('tokens'));
