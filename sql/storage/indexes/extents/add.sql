-- Notes where the documents that came after position $after start and end.
INSERT INTO _extents
SELECT doc_id, min(position) AS first_position, max(position) AS last_position, TRUE AS is_as_written
FROM _tokens
WHERE position > $after
GROUP BY doc_id
ORDER BY first_position;
