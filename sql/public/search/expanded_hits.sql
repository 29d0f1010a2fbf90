-- Hits that reach back to the start of the region that their first token is in, if `leftwards`, and on to the end of
-- the one that their last is in, if `rightwards`. Of nested regions the innermost counts. Equal hits become one.
-- It gives doc_id, first_position, last_position and target_position, which `hits` must have.
-- Example: WITH hits AS (SELECT *, NULL::BIGINT AS target_position FROM phrase_hits('time')),
--     regions AS (FROM sentence_extents()) FROM expanded_hits('hits', 'regions', TRUE, TRUE)
CREATE OR REPLACE MACRO expanded_hits(hits, regions, leftwards, rightwards) AS TABLE
WITH _ends AS (
    SELECT doc_id, edge AS first_position, edge AS last_position
    FROM (SELECT DISTINCT doc_id, unnest([first_position, last_position]) AS edge FROM query_table(hits))
),

_around AS (
    SELECT inner_first AS edge, max(outer_first) AS opens, min(outer_last) AS closes
    FROM nested_hits('_ends', regions)
    GROUP BY inner_first
)

SELECT
    doc_id,
    coalesce(if(leftwards, of_first.opens, NULL), hit.first_position) AS first_position,
    coalesce(if(rightwards, of_last.closes, NULL), hit.last_position) AS last_position,
    min(target_position) AS target_position
FROM query_table(hits) AS hit
LEFT JOIN _around AS of_first ON hit.first_position = of_first.edge
LEFT JOIN _around AS of_last ON hit.last_position = of_last.edge
GROUP BY ALL;
