-- A source whose documents are passages: runs of whole sentences of one document, about `size` positions long.
-- It keeps every column, and numbers the passages in `doc_id`. Only a "sentence" of over 10,000 tokens and over two
-- passages is cut, as in a text that is one line.
-- Example: WITH cut AS (FROM passages(size := 500)) FROM collocations('cut', top_n := 20)
CREATE OR REPLACE MACRO passages(source := 'tokens', size := 2000) AS TABLE
WITH _places_to_cut AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, FALSE AS is_repeated FROM query_table(source)
),

_uncut_extents AS MATERIALIZED (
    SELECT doc_id, min(position) AS starts, max(position) AS ends FROM _places_to_cut GROUP BY doc_id
),

_numbered_passages AS (
    SELECT piece.* REPLACE (row_number() OVER (ORDER BY whole.starts, piece.doc_id, piece.passage) AS passage)
    FROM _passages('_places_to_cut', '_uncut_extents', size) AS piece
    INNER JOIN _uncut_extents AS whole ON piece.doc_id IS NOT DISTINCT FROM whole.doc_id
)

SELECT * EXCLUDE (_passage) REPLACE (_passage AS doc_id) FROM _with_passages(source, '_numbered_passages');
