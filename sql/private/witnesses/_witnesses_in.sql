-- One row per witness in some _document_extents: doc_id, passage, starts, ends, size, repeated, part, part_number.
-- `passage` is 0 for a whole document. One that is cut has the `fewest` passages at least, if it has the sentences.
CREATE OR REPLACE MACRO _witnesses_in(ids, extents, fewest := 1) AS TABLE
WITH _to_cut AS (SELECT * FROM query_table(extents) WHERE is_cut)

SELECT doc_id, 0 AS passage, starts, ends, size, repeated, part, part_number FROM query_table(extents) WHERE NOT is_cut
UNION ALL
SELECT piece.*, part, part_number
FROM _passages(ids, '_to_cut', fewest := fewest) AS piece
INNER JOIN _to_cut ON piece.doc_id IS NOT DISTINCT FROM _to_cut.doc_id;
