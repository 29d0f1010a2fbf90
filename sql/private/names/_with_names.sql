-- Sightings with `is_name`: whether their last token, or one of their first `reach`, is among some `marks`. For NULL
-- marks they stay as they are.
CREATE OR REPLACE MACRO _with_names(sightings, marks, reach := 1) AS TABLE
WITH _before_marks AS (
    SELECT doc_id, sentence_id, position - steps AS position, min(steps) AS steps
    FROM query_table(marks), range(reach) AS back (steps)
    GROUP BY ALL
),

_marked_sightings AS (
    SELECT seen.*, coalesce(steps <= last_position - position, FALSE) OR at_end IS NOT NULL AS is_name
    FROM query_table(sightings) AS seen
    LEFT JOIN _before_marks USING (doc_id, sentence_id, position)
    LEFT JOIN (SELECT doc_id, sentence_id, position AS last_position, TRUE AS at_end FROM query_table(marks))
        USING (doc_id, sentence_id, last_position)
)

SELECT * FROM query_table(if(marks IS NULL, sightings, '_marked_sightings'));
