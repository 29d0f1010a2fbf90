-- One row per position where one of `hits` starts: doc_id, hit_start, and a list of the spans' attributes there.
CREATE OR REPLACE MACRO hit_attributes(hits, attributes) AS TABLE
WITH _places AS (SELECT DISTINCT doc_id, first_position AS position FROM query_table(hits)),

_marked AS (SELECT * FROM _marked_spans(attributes))

SELECT doc_id, position AS hit_start, valued.* EXCLUDE (_position)
FROM _places
INNER JOIN _attributes_at('_places', '_marked') AS valued ON position = _position;
