-- One row per file that has documents in _removed: its path and digest, and their names.
SELECT nullif(source_file, '') AS path, file.digest, list(document.name ORDER BY doc_id) AS names
FROM _documents AS document
SEMI JOIN _removed USING (doc_id)
LEFT JOIN (SELECT path, max(digest) AS digest FROM _files GROUP BY path) AS file ON source_file = file.path
GROUP BY source_file, file.digest
ORDER BY min(doc_id);
