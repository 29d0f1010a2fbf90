-- One row per token: doc_id, sentence_id, position, word, lemma, pos, head, deprel, and any other annotation.
-- `position` runs through the whole corpus. `head` is the position of the token's head, and NULL for a root.
CREATE OR REPLACE VIEW tokens AS
-- Annotations that no input had are not stored. The empty row set supplies them as NULL.
SELECT
    NULL::BIGINT AS doc_id,
    NULL::BIGINT AS sentence_id,
    NULL::BIGINT AS position,
    NULL::VARCHAR AS word,
    NULL::VARCHAR AS lemma,
    NULL::VARCHAR AS pos,
    NULL::BIGINT AS head,
    NULL::VARCHAR AS deprel
WHERE FALSE
UNION ALL BY NAME
SELECT
    _words.word,
    _tokens.* EXCLUDE (word_id)
FROM _tokens
INNER JOIN _words ON _tokens.word_id = _words.word_id;
