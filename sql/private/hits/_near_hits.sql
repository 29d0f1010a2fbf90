-- One row per token in some hits or their windows, each once: doc_id, sentence_id, position, id, is_repeated, where its
-- hit starts and ends as node_starts and node_ends, and whether it `is_node` itself.
CREATE OR REPLACE MACRO _near_hits(hits, before, after, ids) AS TABLE
WITH _reaches AS (
    SELECT
        doc_id,
        sentence_id,
        first_position,
        -- The hits' windows are cut so that none overlaps another: each ends where the next hit starts, and starts
        -- where the earlier ones' windows end.
        max(last_position) OVER so_far AS node_ends,
        least(node_ends + _valid_span(after), lead(first_position) OVER in_sentence - 1) AS ends,
        least(
            greatest(first_position - _valid_span(before), max(last_position) OVER earlier + _valid_span(after) + 1),
            first_position
        ) AS starts
    FROM query_table(hits)
    WINDOW
        in_sentence AS (PARTITION BY doc_id, sentence_id ORDER BY first_position),
        so_far AS (in_sentence ROWS UNBOUNDED PRECEDING),
        earlier AS (in_sentence ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),

_windows AS (
    SELECT
        doc_id, sentence_id, starts AS first_position, ends AS last_position, first_position AS node_starts, node_ends
    FROM _reaches
)

SELECT
    doc_id, sentence_id, position, id, is_repeated, node_starts, node_ends,
    position BETWEEN node_starts AND node_ends AS is_node
FROM _covered('_windows', ids);
