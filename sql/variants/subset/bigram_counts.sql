-- The pairs of the subset that stands in for `tokens`.
CREATE OR REPLACE VIEW bigram_counts AS
SELECT * FROM bigram_counts('tokens');
