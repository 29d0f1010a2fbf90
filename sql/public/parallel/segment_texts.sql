-- One row per side of each segment: segment_id, doc_id, language, score, and its `text` as written. `chosen` names a
-- relation with the segment_id of those that are wanted.
-- Example: FROM segment_texts()
CREATE OR REPLACE MACRO segment_texts(chosen := 'alignments') AS TABLE
WITH _chosen_sides AS MATERIALIZED (
    SELECT *, first_position AS place, first_position AS starts, last_position AS ends
    FROM _sides()
    SEMI JOIN query_table(chosen) USING (segment_id)
),

_no_marks AS (SELECT 0 AS place, 0 AS position WHERE FALSE)

SELECT segment_id, doc_id, language, score, text
FROM _chosen_sides
INNER JOIN _side_texts('_chosen_sides', '_no_marks') USING (place)
ORDER BY segment_id, doc_id;
