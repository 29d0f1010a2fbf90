-- The witnesses past $after in their order, each with its last position.
WITH _new_documents AS (
    SELECT * FROM _measured_documents WHERE ends > $after
),

_sentences_to_cut AS (
    SELECT * FROM _sentence_extents SEMI JOIN (SELECT * FROM _new_documents WHERE is_cut) AS cut USING (doc_id)
),

-- A sentence goes where its last token does, so _passages needs no other, unless it may cut the sentence itself.
_deciding_tokens AS (
    SELECT
        doc_id,
        first_position AS sentence_id,
        unnest(range(if(last_position - first_position < 10000, last_position, first_position), last_position + 1))
            AS position,
        FALSE AS is_repeated
    FROM _sentences_to_cut
)

SELECT doc_id, ends FROM _witnesses_in('_deciding_tokens', '_new_documents') ORDER BY ends;
