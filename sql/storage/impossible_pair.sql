-- The first imported row whose pair cannot have its margins, if there is one.
SELECT coalesce(source_file, name) AS origin, line, w1, w2, n12, pair.n1, pair.n2, pair.n
FROM _pairs_to_store AS pair
INNER JOIN _imported ON [pair.w1, pair.w2] = _imported.words
INNER JOIN (SELECT doc_id, name, source_file FROM _documents) USING (doc_id)
WHERE n12 > least(pair.n1, pair.n2) OR greatest(pair.n1, pair.n2) > pair.n
ORDER BY doc_id, line
LIMIT 1;
