-- The ids of the subset that stands in for `tokens`.
CREATE OR REPLACE VIEW word_ids AS
SELECT tokens.* EXCLUDE (word, form), _tokens.word_id, _corpus_stamp() AS _vocabulary
FROM tokens
INNER JOIN _tokens USING (position);
