-- The hits of a phrase without spaces, wherever the text has cut it. `pieces` has the tokens whose _spelling is in it.
CREATE OR REPLACE MACRO _unspaced_hits(letters, pieces) AS TABLE
WITH _within_reach AS (
    SELECT doc_id, sentence_id, position AS first_position, position + unnest(range(length(letters))) AS position
    FROM query_table(pieces)
    WHERE _is_unspaced(letters) AND starts_with(letters, _spelling)
)

SELECT doc_id, sentence_id, first_position, position AS last_position
FROM _within_reach
INNER JOIN query_table(pieces) USING (doc_id, sentence_id, position)
WINDOW so_far AS (PARTITION BY doc_id, sentence_id, first_position ORDER BY position)
QUALIFY string_agg(_spelling, '') OVER so_far = letters AND count(*) OVER so_far = position - first_position + 1;
