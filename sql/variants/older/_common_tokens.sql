-- No word counts as common.
CREATE OR REPLACE VIEW _common_tokens AS
SELECT doc_id, sentence_id, position, word_id FROM _tokens WHERE FALSE;
