-- As _eight_word_runs, for a menu or a footer that is shorter: whole sentences of two to seven words in all, with which
-- a document starts or ends.
CREATE OR REPLACE MACRO _edge_runs(stored) AS TABLE
WITH _edges AS (
    -- An end is negative, so that positions times its sign rise inwards from either edge.
    SELECT doc_id, edge, unnest([abs(edge) >> 5, (abs(edge) >> 5) + sign(edge)]) AS block
    FROM (SELECT doc_id, unnest([first_position, -last_position]) AS edge FROM _stored('_extents'))
),

_near_edges AS (
    SELECT token.doc_id, token.sentence_id, token.position, token.word_id, _edges.edge
    FROM query_table(stored) AS token
    INNER JOIN _edges ON token.position >> 5 = _edges.block
    WHERE token.doc_id - _edges.doc_id = 0 AND token.position * sign(_edges.edge) - _edges.edge < 32
),

_inwards AS (
    SELECT
        *,
        row_number() OVER inwards AS words,
        coalesce(lead(sentence_id) OVER inwards <> sentence_id, TRUE) AS is_whole
    FROM _wording('_near_edges')
    WHERE is_wording
    WINDOW inwards AS (PARTITION BY edge ORDER BY position * sign(edge))
)

SELECT
    min(position) OVER so_far AS first_position,
    max(position) OVER so_far AS last_position,
    bit_xor(hash(word_id, words, edge > 0)) OVER so_far AS fingerprint
FROM _inwards
WHERE words < 8
WINDOW so_far AS (PARTITION BY edge ORDER BY words)
QUALIFY is_whole AND words > 1;
