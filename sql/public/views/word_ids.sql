-- A source: `tokens` with `word_id` in place of `word`. Analyses count a part of this far faster than one of `tokens`.
-- `_vocabulary` lets them refuse ids that are from another corpus, or were copied before this one changed.
-- Example: WITH one AS (FROM word_ids WHERE doc_id = 1) FROM word_counts('one')
CREATE OR REPLACE VIEW word_ids AS
SELECT
    doc_id,
    sentence_id,
    position,
    word_id,
    token.* EXCLUDE (doc_id, sentence_id, position, word_id, is_repeated),
    is_repeated,
    _corpus_stamp() AS _vocabulary
FROM (
    -- Annotations that no input had are not stored. The empty row set supplies them as NULL.
    SELECT NULL::VARCHAR AS lemma, NULL::VARCHAR AS pos, NULL::BIGINT AS head, NULL::VARCHAR AS deprel
    WHERE FALSE
    UNION ALL BY NAME
    SELECT COLUMNS(lambda name: name NOT IN ('_space_before', '_as_written', '_next_id')) FROM _tokens
) AS token;
