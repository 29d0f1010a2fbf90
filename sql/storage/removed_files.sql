-- One row per file that has documents in _removed: its path and digest, how many they are, and how many others it has.
SELECT
    source_file AS path,
    any_value(_files.digest) AS digest,
    count(_removed.doc_id) AS removed,
    count(*) - count(_removed.doc_id) AS others
FROM _documents
LEFT JOIN _removed USING (doc_id)
LEFT JOIN _files ON source_file = _files.path
GROUP BY source_file
HAVING count(_removed.doc_id) > 0
ORDER BY min(_removed.doc_id);
