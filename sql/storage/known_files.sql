-- One row per ingested file, and whether all its documents are still there, and have their text as written.
WITH _remaining AS (
    SELECT file.first_doc_id, count(*) AS remaining, bool_and(extent.is_as_written) AS is_as_written
    FROM _documents AS document
    LEFT JOIN _extents AS extent ON document.doc_id = extent.doc_id
    ASOF JOIN _files AS file ON document.doc_id >= file.first_doc_id
    WHERE document.doc_id < file.first_doc_id + file.documents
    GROUP BY file.first_doc_id
)

SELECT
    path,
    name,
    place,
    relative_place,
    digest,
    reading,
    first_doc_id,
    documents,
    removed,
    coalesce(remaining, 0) = documents AS is_whole,
    coalesce(is_as_written, TRUE) AS is_as_written
FROM _files
LEFT JOIN _remaining USING (first_doc_id);
