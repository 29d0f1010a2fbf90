-- No word counts as common.
CREATE OR REPLACE VIEW _common_words AS
SELECT 0 AS word_id WHERE FALSE;
