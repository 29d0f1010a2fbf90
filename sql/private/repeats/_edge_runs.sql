-- As _eight_word_runs, for a menu or a footer that has two to seven words: the whole sentences with which a document
-- starts or ends, and each line within 32 tokens of there that ends without punctuation.
CREATE OR REPLACE MACRO _edge_runs(stored) AS TABLE
WITH _edges AS (
    -- An end is negative, so that positions times its sign rise inwards from either edge.
    SELECT doc_id, edge, unnest([abs(edge) >> 5, (abs(edge) >> 5) + sign(edge)]) AS block
    FROM (SELECT doc_id, unnest([first_position, -last_position]) AS edge FROM _stored('_extents'))
),

_in_edge_blocks AS (
    SELECT
        token.sentence_id,
        token.position,
        token.word_id,
        _edges.edge,
        token.position * sign(_edges.edge) - _edges.edge AS depth
    FROM query_table(stored) AS token
    INNER JOIN _edges ON token.position >> 5 = _edges.block
    WHERE token.doc_id - _edges.doc_id = 0 AND depth <= 32
),

_near_edges AS NOT MATERIALIZED (
    SELECT * FROM _wording('_in_edge_blocks')
),

_inwards AS (
    SELECT
        *,
        row_number() OVER inwards AS words,
        coalesce(lead(sentence_id) OVER inwards <> sentence_id, TRUE) AS is_whole
    FROM _near_edges
    WHERE is_wording
    WINDOW inwards AS (PARTITION BY edge ORDER BY depth)
),

_bare_lines AS (
    SELECT
        min(position) FILTER (WHERE is_wording) AS first_position,
        max(position) AS last_position,
        hash(arg_max(word_id, position), sum(hash(word_id)) FILTER (WHERE is_wording)) AS fingerprint
    FROM _near_edges
    GROUP BY edge, sentence_id
    HAVING max(depth) < 32 AND arg_max(is_wording, position) AND count(*) FILTER (WHERE is_wording) BETWEEN 2 AND 7
)

SELECT
    min(position) OVER so_far AS first_position,
    max(position) OVER so_far AS last_position,
    -- DuckDB joins the hashes of several values by XOR, which would lose the order of the words.
    bit_xor(hash((8 * word_id::BIGINT + words) * sign(edge))) OVER so_far AS fingerprint
FROM _inwards
WHERE words < 8
WINDOW so_far AS (PARTITION BY edge ORDER BY words)
QUALIFY is_whole AND words > 1
UNION ALL
SELECT DISTINCT * FROM _bare_lines;
