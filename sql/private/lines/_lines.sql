-- One row per excerpt, from the tokens in it: place, doc_id, position, left_context, node, right_context, `ref`, all
-- three parts as one `excerpt`, the `target`, and `is_bare` if the spacing is not known. A gap is shown as […].
-- An excerpt is a hit with a distinct `place`, and the positions where its line `starts` and `ends`.
CREATE OR REPLACE MACRO _lines(excerpts, shown) AS TABLE
WITH _hits_of_lines AS (
    SELECT * FROM query_table(excerpts)
    UNION ALL BY NAME
    SELECT NULL::BIGINT AS target_position WHERE FALSE
),

_pieces_of_lines AS (
    SELECT
        place,
        doc_id,
        first_position,
        position,
        space,
        ref,
        target_position,
        if(position = target_position, written, NULL) AS target,
        (position > last_position)::INTEGER - (position < first_position)::INTEGER AS side,
        position > lag(position) OVER line + 1 AS follows_gap,
        concat(
            if(follows_gap, ' ', _space(space)),
            CASE WHEN side > 0 AND follows_gap THEN '[…] ' END,
            written,
            CASE WHEN side < 0 AND position < lead(position) OVER line - 1 THEN ' […]' END
        ) AS piece
    FROM query_table(shown)
    INNER JOIN (SELECT place, doc_id, first_position, last_position, target_position FROM _hits_of_lines)
        USING (place, doc_id)
    WINDOW line AS (PARTITION BY place ORDER BY position)
),

_parts_of_lines AS (
    SELECT
        place,
        doc_id,
        first_position AS position,
        string_agg(piece, '' ORDER BY t.position) FILTER (WHERE side < 0) AS on_left,
        string_agg(piece, '' ORDER BY t.position) FILTER (WHERE side = 0) AS in_hit,
        string_agg(piece, '' ORDER BY t.position) FILTER (WHERE side > 0) AS on_right,
        max(ref) AS ref,
        max(target) AS target,
        max(target_position) AS target_position,
        count(space) < count(*) AS is_bare
    FROM _pieces_of_lines AS t
    GROUP BY place, doc_id, first_position
)

SELECT
    place,
    doc_id,
    position,
    coalesce(_trimmed(on_left), '') AS left_context,
    _trimmed(in_hit) AS node,
    coalesce(_trimmed(on_right), '') AS right_context,
    ref,
    _trimmed(concat(on_left, in_hit, on_right)) AS excerpt,
    target,
    target_position,
    is_bare
FROM _parts_of_lines;
