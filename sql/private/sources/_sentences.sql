-- One row per sentence of a relation with the places of tokens: doc_id, sentence_id, first_position, last_position,
-- and `place`, its number in reading order. Where positions start again, that order goes by document first.
CREATE OR REPLACE MACRO _sentences(placed) AS TABLE
WITH _extents AS (
    SELECT
        doc_id,
        sentence_id,
        min(position) AS first_position,
        max(position) AS last_position,
        first_position <= lag(last_position) OVER (ORDER BY first_position) AS overlaps_previous
    FROM query_table(placed)
    GROUP BY doc_id, sentence_id
),

_by_document AS (
    SELECT *, CASE WHEN bool_or(overlaps_previous) OVER () THEN doc_id END AS leading_key FROM _extents
)

SELECT
    doc_id,
    sentence_id,
    first_position,
    last_position,
    row_number() OVER (ORDER BY leading_key, first_position, sentence_id) AS place
FROM _by_document;
