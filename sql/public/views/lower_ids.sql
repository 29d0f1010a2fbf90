-- A source: `word_ids` with its id named `lower_id`, which makes the analyses read every word in lower case.
CREATE OR REPLACE VIEW lower_ids AS
SELECT * RENAME (word_id AS lower_id) FROM word_ids;
