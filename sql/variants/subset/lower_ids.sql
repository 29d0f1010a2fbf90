-- The same, read in lower case. As a TEMP view it is not taken for the whole corpus.
CREATE OR REPLACE VIEW lower_ids AS
SELECT * RENAME (word_id AS lower_id) FROM word_ids;
