-- Rows that have a doc_id and a position, with the number of their `_witness` among some `halves`, where it `_ends`,
-- and whether it `_is_ranked`.
CREATE OR REPLACE MACRO _in_halves(placed, halves) AS TABLE
SELECT spot.* EXCLUDE (_passage), half.witness AS _witness, half.ends AS _ends, half.is_ranked AS _is_ranked
FROM _with_passages(placed, halves) AS spot
LEFT JOIN query_table(halves) AS half ON spot.doc_id IS NOT DISTINCT FROM half.doc_id AND spot._passage = half.passage;
