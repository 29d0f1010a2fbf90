-- One row per position where one of `hits` starts: doc_id, hit_start, and a list of the spans' attributes there.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM hit_attributes('hits', ['kind'])
CREATE OR REPLACE MACRO hit_attributes(hits, attributes) AS TABLE
WITH _places AS (SELECT DISTINCT doc_id, first_position AS position FROM query_table(hits)),

-- Lines are made a batch at a time, and each batch needs only the spans of its own part of the text.
_marked AS (
    SELECT *
    FROM _marked_spans(attributes)
    WHERE
        last_position >= (SELECT min(earliest.position) FROM _places AS earliest)
        AND first_position <= (SELECT max(latest.position) FROM _places AS latest)
)

SELECT doc_id, position AS hit_start, valued.* EXCLUDE (_position)
FROM _places
INNER JOIN _attributes_at('_places', '_marked') AS valued ON position = _position;
