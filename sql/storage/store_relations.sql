-- Counts the margins of the word sketches again.
DELETE FROM _relation_counts;

INSERT INTO _relation_counts SELECT * FROM _relation_margins('word_ids');
