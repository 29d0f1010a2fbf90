-- For each hit, a row for each token in it: doc_id, sentence_id, position, id, is_repeated, and its other columns.
CREATE OR REPLACE MACRO _covered(hits, ids) AS TABLE
WITH _blocks AS (
    -- Joining on blocks of positions is cheaper than on each one, and unlike sentences they are never long.
    SELECT *, unnest(range(first_position >> 5, (last_position >> 5) + 1)) AS block FROM query_table(hits)
)

SELECT
    token.doc_id, token.sentence_id, token.position, token.id, token.is_repeated,
    _blocks.* EXCLUDE (doc_id, sentence_id, block)
FROM query_table(ids) AS token
INNER JOIN _blocks
    ON
        token.sentence_id = _blocks.sentence_id AND token.position >> 5 = _blocks.block
        AND token.doc_id = _blocks.doc_id AND token.position BETWEEN first_position AND last_position;
