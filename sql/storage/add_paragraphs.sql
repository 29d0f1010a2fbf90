-- Makes a span of each paragraph after position $after, in the documents that have breaks and no `p` of their own.
-- A heading is not a paragraph as well.
INSERT INTO _spans (kind, doc_id, first_position, last_position)
WITH _marked AS (
    SELECT kind, doc_id, first_position, last_position FROM _spans WHERE first_position > $after
),

_breaks AS (
    SELECT doc_id, position FROM _tokens
    ANTI JOIN (SELECT * FROM _marked WHERE kind = 'p') AS paragraph USING (doc_id)
    WHERE position > $after AND _space_before = 2
),

_starts AS (
    SELECT doc_id, position FROM _breaks
    UNION
    SELECT doc_id, first_position FROM _extents SEMI JOIN _breaks USING (doc_id)
),

_paragraphs AS (
    SELECT
        doc_id,
        _starts.position AS first_position,
        coalesce(
            lead(_starts.position) OVER (PARTITION BY doc_id ORDER BY _starts.position) - 1, _extents.last_position
        ) AS last_position
    FROM _starts
    INNER JOIN _extents USING (doc_id)
)

SELECT 'p' AS kind, doc_id, first_position, last_position
FROM _paragraphs
ANTI JOIN (SELECT * FROM _marked WHERE kind = 'head') AS heading USING (doc_id, first_position, last_position)
ORDER BY first_position;
