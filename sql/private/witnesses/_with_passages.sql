-- Rows that have a doc_id and a position, with the `_passage` that they lie in, or 0 where there is none.
CREATE OR REPLACE MACRO _with_passages(placed, passages) AS TABLE
SELECT spot.*, coalesce(piece.passage, 0) AS _passage
FROM query_table(placed) AS spot
LEFT JOIN (
    -- A join on blocks of positions needs neither a sort nor a row for each.
    SELECT doc_id, passage, starts, ends, unnest(range(starts >> 9, (ends >> 9) + 1)) AS block
    FROM query_table(passages)
    WHERE passage > 0
) AS piece
    ON
        spot.position >> 9 = piece.block AND spot.doc_id IS NOT DISTINCT FROM piece.doc_id
        AND spot.position BETWEEN piece.starts AND piece.ends;
