-- One row per token: doc_id, sentence_id, position, word, lemma, pos, head, deprel, any other annotation, and
-- is_repeated, which is true for text that repeats earlier text.
-- `position` runs through the whole corpus. `head` is the position of the token's head, and NULL for a root.
-- Example: FROM tokens WHERE doc_id = 1 ORDER BY position LIMIT 20
CREATE OR REPLACE VIEW tokens AS
SELECT doc_id, sentence_id, position, _words.word, token.* EXCLUDE (doc_id, sentence_id, position, word_id, _vocabulary)
FROM word_ids AS token
INNER JOIN _words ON token.word_id = _words.word_id;
