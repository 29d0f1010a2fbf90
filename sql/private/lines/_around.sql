-- Hits as the excerpts that `_lines` takes, numbered in order, with `width` tokens on each side.
CREATE OR REPLACE MACRO _around(hits, width) AS TABLE
SELECT
    row_number() OVER (ORDER BY doc_id, first_position, last_position) AS place,
    doc_id,
    first_position,
    last_position,
    first_position - _valid_span(width) AS starts,
    last_position + _valid_span(width) AS ends
FROM query_table(hits);
