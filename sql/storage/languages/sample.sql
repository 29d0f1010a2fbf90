-- Some words from the middle of each document that has no language yet.
WITH _unknown AS (
    SELECT doc_id, first_position, last_position, (first_position + last_position) // 2 AS middle
    FROM _extents
    SEMI JOIN (SELECT doc_id FROM _languages WHERE language IS NULL) AS lacking USING (doc_id)
)

SELECT doc_id, string_agg(word, ' ' ORDER BY position) AS sample
FROM (
    SELECT
        doc_id, unnest(range(greatest(middle - 32, first_position), least(middle + 32, last_position) + 1)) AS position
    FROM _unknown
) AS wanted
INNER JOIN _tokens USING (doc_id, position)
INNER JOIN _words USING (word_id)
GROUP BY doc_id
ORDER BY doc_id;
