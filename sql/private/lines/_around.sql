-- Hits as the excerpts that `_lines` takes, numbered in order, with `width` tokens on each side.
CREATE OR REPLACE MACRO _around(hits, width) AS TABLE
SELECT
    row_number() OVER (ORDER BY hit.place, doc_id, first_position, last_position) AS place,
    doc_id,
    sentence_id,
    first_position,
    last_position,
    target_position,
    first_position - _valid_span(width) AS starts,
    last_position + _valid_span(width) AS ends
FROM (
    SELECT * FROM query_table(hits)
    UNION ALL BY NAME
    SELECT NULL AS place, NULL AS sentence_id, NULL::BIGINT AS target_position WHERE FALSE
) AS hit;
