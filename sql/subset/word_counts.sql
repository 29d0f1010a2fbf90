-- The words of the subset that stands in for `tokens`.
CREATE OR REPLACE TEMP VIEW word_counts AS
SELECT * FROM word_counts('tokens');
