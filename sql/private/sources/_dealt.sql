-- Rows with the doc_id and sentence_id of a source, and the `place` that _sentences gives that sentence.
CREATE OR REPLACE MACRO _dealt(placed, source) AS TABLE
WITH _dealt_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_placed_rows AS NOT MATERIALIZED (SELECT * FROM query_table(placed)),

-- The corpus numbers its sentences in order, and has gaps only where a document was removed.
_gaps AS (
    SELECT doc_id, last_id - sum(last_id - first_id + 1) OVER (ORDER BY first_id)::BIGINT AS skipped
    FROM (
        SELECT doc_id, min(sentence_id) AS first_id, max(sentence_id) AS last_id FROM _stored('_tokens') GROUP BY doc_id
    )
)

SELECT one.*, try_cast(sentence_id AS BIGINT) - skipped AS place
FROM _placed_rows AS one
INNER JOIN _gaps ON try_cast(one.doc_id AS BIGINT) = _gaps.doc_id
WHERE _is_whole(source, lower(source))
UNION ALL
SELECT one.*, place
FROM _placed_rows AS one
INNER JOIN _sentences('_dealt_ids') AS sentence
    ON one.doc_id IS NOT DISTINCT FROM sentence.doc_id AND one.sentence_id IS NOT DISTINCT FROM sentence.sentence_id
WHERE NOT _is_whole(source, lower(source));
