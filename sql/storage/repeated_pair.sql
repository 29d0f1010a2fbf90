-- The first imported row that repeats a pair whose counts cannot be added up, if there is one.
SELECT coalesce(source_file, name) AS origin, line, words[1] AS w1, words[2] AS w2
FROM (
    SELECT doc_id, line, words
    FROM _imported
    WHERE
        len(words) = 2
        AND (EXISTS (SELECT 1 FROM _dropped) OR EXISTS (SELECT 1 FROM _imported AS any_row WHERE any_row.n > 0))
    QUALIFY row_number() OVER (PARTITION BY words ORDER BY doc_id, line) = 2
)
INNER JOIN (SELECT doc_id, name, source_file FROM _documents) USING (doc_id)
ORDER BY doc_id, line
LIMIT 1;
