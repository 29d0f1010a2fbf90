-- The corpus, cut wherever a document or one of some spans starts or ends: doc_id, _starts, _ends, and the attributes.
CREATE OR REPLACE MACRO _stretches(marked) AS TABLE
WITH _edges AS (
    SELECT first_position AS position FROM _stored('_extents')
    UNION
    SELECT unnest([first_position, last_position + 1]) AS position FROM query_table(marked)
),

_between_edges AS MATERIALIZED (
    SELECT doc_id, edge.position, least(lead(edge.position) OVER (ORDER BY edge.position) - 1, last_position) AS _ends
    FROM _edges AS edge
    ASOF JOIN _stored('_extents') AS extent ON edge.position >= extent.first_position
    QUALIFY edge.position <= last_position
)

SELECT doc_id, position AS _starts, _ends, valued.* EXCLUDE (_position)
FROM _between_edges
INNER JOIN _attributes_at('_between_edges', marked) AS valued ON position = _position;
