-- One row per token that is the target of some hits, as _near_hits has them. Its hit is the first that has it.
CREATE OR REPLACE MACRO _fillers(hits, ids) AS TABLE
SELECT
    token.doc_id, token.sentence_id, token.position, token.id, token.is_repeated,
    hit.first_position AS node_starts, hit.last_position AS node_ends, FALSE AS is_node
FROM (SELECT DISTINCT ON (target_position) * FROM query_table(hits) ORDER BY target_position, first_position) AS hit
INNER JOIN query_table(ids) AS token ON hit.target_position = token.position;
