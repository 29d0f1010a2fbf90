-- A source: `word_ids` with its id named `lower_id`, which makes the analyses read every word in lower case.
-- Example: FROM word_counts('lower_ids') ORDER BY freq DESC LIMIT 20
CREATE OR REPLACE VIEW lower_ids AS
SELECT * RENAME (word_id AS lower_id) FROM word_ids;
