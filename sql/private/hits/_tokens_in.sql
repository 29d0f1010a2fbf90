-- As _covered, for hits that may run on past their sentence. Each token has its own sentence_id.
CREATE OR REPLACE MACRO _tokens_in(hits, ids) AS TABLE
WITH _blocks AS (
    SELECT doc_id, first_position, last_position, unnest(range(first_position >> 5, (last_position >> 5) + 1)) AS block
    FROM query_table(hits)
)

SELECT token.doc_id, token.sentence_id, token.position, token.id, first_position, last_position
FROM query_table(ids) AS token
INNER JOIN _blocks ON token.position >> 5 = _blocks.block AND token.doc_id = _blocks.doc_id
WHERE token.position BETWEEN first_position AND last_position;
