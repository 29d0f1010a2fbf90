-- One row per ingested file, and whether all its documents are still there.
WITH _remaining AS (
    SELECT file.first_doc_id, count(*) AS remaining
    FROM _documents AS document
    ASOF JOIN _files AS file ON document.doc_id >= file.first_doc_id
    WHERE document.doc_id < file.first_doc_id + file.documents
    GROUP BY file.first_doc_id
)

SELECT path, relative_path, digest, reading, first_doc_id, documents, coalesce(remaining, 0) = documents AS is_whole
FROM _files
LEFT JOIN _remaining USING (first_doc_id);
