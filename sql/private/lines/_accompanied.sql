-- The hits that have one of `companions` within `width` tokens, outside them and in their sentence.
CREATE OR REPLACE MACRO _accompanied(hits, companions, width) AS TABLE
WITH _widened AS (
    SELECT *, first_position - _valid_span(width) AS starts, last_position + _valid_span(width) AS ends
    FROM query_table(hits)
),

-- Joining on blocks of positions is cheaper than on each one, and unlike sentences they are never long.
_surroundings AS (SELECT *, unnest(range(starts >> 5, (ends >> 5) + 1)) AS block FROM _widened)

SELECT DISTINCT hit.doc_id, hit.sentence_id, hit.first_position, hit.last_position
FROM _surroundings AS hit
INNER JOIN query_table(companions) AS other
    ON hit.doc_id = other.doc_id AND hit.sentence_id = other.sentence_id AND hit.block = other.first_position >> 5
WHERE
    other.first_position >= starts AND other.last_position <= ends
    AND (other.last_position < hit.first_position OR other.first_position > hit.last_position);
