-- One row per token: doc_id, sentence_id, position, word, lemma, pos, head, deprel, and any other annotation.
-- `position` runs through the whole corpus. `head` is the position of the token's head, and NULL for a root.
CREATE OR REPLACE VIEW tokens AS
SELECT doc_id, sentence_id, position, _words.word, token.* EXCLUDE (doc_id, sentence_id, position, word_id)
FROM (
    -- Annotations that no input had are not stored. The empty row set supplies them as NULL.
    SELECT NULL::VARCHAR AS lemma, NULL::VARCHAR AS pos, NULL::BIGINT AS head, NULL::VARCHAR AS deprel
    WHERE FALSE
    UNION ALL BY NAME
    SELECT * FROM _tokens
) AS token
INNER JOIN _words ON token.word_id = _words.word_id;
