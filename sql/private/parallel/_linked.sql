-- One row per token that translates a part of one of some _counterparts: the hit's first_position and last_position,
-- other_doc_id, and the token's `position`.
CREATE OR REPLACE MACRO _linked(counterparts) AS TABLE
WITH _inside AS (
    SELECT first_position, last_position, starts, ends, unnest(range(first_position, last_position + 1)) AS position
    FROM query_table(counterparts)
)

SELECT DISTINCT first_position, last_position, other_doc_id, other_position AS position
FROM _inside
INNER JOIN word_links() USING (position)
WHERE other_position BETWEEN starts AND ends;
