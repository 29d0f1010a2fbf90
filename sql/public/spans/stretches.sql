-- The corpus, cut wherever a document starts or ends, or a span with one of a list of attributes, such as ['speaker'].
-- One row per stretch: doc_id, stretch_start, stretch_end, and the attributes. Of nested spans the shortest counts.
-- Example: FROM stretches(['kind'])
CREATE OR REPLACE MACRO stretches(attributes) AS TABLE
WITH _marked AS (SELECT * FROM _marked_spans(attributes)),

_edges AS (
    SELECT first_position AS position FROM _stored('_extents')
    UNION
    SELECT unnest([first_position, last_position + 1]) AS position FROM _marked
),

_between_edges AS MATERIALIZED (
    SELECT doc_id, edge.position, least(lead(edge.position) OVER (ORDER BY edge.position) - 1, last_position) AS _ends
    FROM _edges AS edge
    ASOF JOIN _stored('_extents') AS extent ON edge.position >= extent.first_position
    QUALIFY edge.position <= last_position
)

SELECT doc_id, position AS stretch_start, _ends AS stretch_end, valued.* EXCLUDE (_position)
FROM _between_edges
INNER JOIN _attributes_at('_between_edges', '_marked') AS valued ON position = _position;
