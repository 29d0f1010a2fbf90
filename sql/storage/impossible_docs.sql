-- The first imported row that is in more documents than it has occurrences, or in none, if there is one.
SELECT coalesce(source_file, name) AS origin, line, array_to_string(words, ' ') AS term, freq, docs
FROM _imported
INNER JOIN (SELECT doc_id, name, source_file FROM _documents) USING (doc_id)
WHERE docs IS NOT NULL AND _robust_successes(freq, docs) IS NULL
ORDER BY doc_id, line
LIMIT 1;
