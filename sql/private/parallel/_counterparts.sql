-- The rows of `_in_segments` for the hits in other languages, once for each side that their segment has in this one.
-- That is in `other_doc_id`, where it `starts` and `ends`.
CREATE OR REPLACE MACRO _counterparts(hits, to_language) AS TABLE
SELECT hit.*, side.doc_id AS other_doc_id, side.first_position AS starts, side.last_position AS ends
FROM _in_segments(hits) AS hit
INNER JOIN _sides() AS side ON hit.segment_id = side.segment_id
WHERE side.language = to_language AND hit.language <> to_language;
