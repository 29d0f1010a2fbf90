-- One row per hit, in order: doc_id, position, left_context, node, right_context. `hits` is any relation with
-- doc_id, sentence_id, first_position and last_position. The context is `width` tokens of the source on each side.
CREATE OR REPLACE MACRO hit_lines(hits, source := 'tokens', width := 8) AS TABLE
WITH _with_context AS (
    SELECT
        row_number() OVER (ORDER BY doc_id, first_position, last_position) AS place,
        doc_id,
        first_position,
        last_position,
        first_position - _valid_span(width) AS starts,
        last_position + _valid_span(width) AS ends
    FROM query_table(hits)
)

SELECT * EXCLUDE (place) FROM _lines('_with_context', source) ORDER BY place;
