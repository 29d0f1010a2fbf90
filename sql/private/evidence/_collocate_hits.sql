-- One hit for each position that a collocate's n12 counts. It runs from there to the nearest of the `nodes`.
CREATE OR REPLACE MACRO _collocate_hits(collocate, nodes, before, after, spelled) AS TABLE
WITH _around_nodes AS (
    SELECT
        doc_id,
        sentence_id,
        first_position,
        last_position,
        unnest(range(first_position - _valid_span(before), last_position + _valid_span(after) + 1)) AS position
    FROM query_table(nodes)
),

_collocate_places AS (
    SELECT *, greatest(first_position - position, position - last_position) AS distance
    FROM _around_nodes
    SEMI JOIN (SELECT doc_id, sentence_id, position FROM query_table(spelled) WHERE word = collocate)
        USING (doc_id, sentence_id, position)
)

SELECT
    doc_id,
    sentence_id,
    least(position, arg_min(place.first_position, [distance, place.first_position])) AS first_position,
    greatest(position, arg_min(place.last_position, [distance, place.first_position])) AS last_position
FROM _collocate_places AS place
GROUP BY doc_id, sentence_id, position
-- A word that is part of any node is not a collocate there.
HAVING min(distance) > 0;
