-- The hits that have the word `near` within `width` tokens, in their sentence. All of them if `near` is NULL.
CREATE OR REPLACE MACRO _accompanied(hits, ids, lexicon, width, near) AS TABLE
WITH _surroundings AS (
    SELECT
        doc_id,
        sentence_id,
        hit.first_position - _valid_span(width) AS first_position,
        hit.last_position + _valid_span(width) AS last_position,
        hit.first_position AS node_starts,
        hit.last_position AS node_ends
    FROM query_table(hits) AS hit
),

_company AS NOT MATERIALIZED (
    SELECT * FROM _covered('_surroundings', ids) WHERE position NOT BETWEEN node_starts AND node_ends
)

SELECT doc_id, sentence_id, first_position, last_position FROM query_table(hits) WHERE near IS NULL
UNION ALL
SELECT DISTINCT doc_id, sentence_id, node_starts AS first_position, node_ends AS last_position
FROM _spelled('_company', lexicon)
WHERE near IS NOT NULL AND word = nfc_normalize(near::VARCHAR);
