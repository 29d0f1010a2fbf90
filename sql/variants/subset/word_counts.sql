-- The words of the subset that stands in for `tokens`.
CREATE OR REPLACE VIEW word_counts AS
SELECT * FROM word_counts('tokens');
