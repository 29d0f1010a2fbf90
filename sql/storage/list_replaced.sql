-- Lists the documents of _replaced_files for removal, and keeps their metadata and what --metadata gave their spans.
CREATE TEMP TABLE _earlier_documents AS
SELECT * FROM _documents WHERE source_file IN (SELECT _replaced_files.path FROM _replaced_files);

-- `heir` is the name of the new document that inherits. It is NULL for a file's only document, from which all do.
CREATE TEMP TABLE _earlier_described AS
SELECT _described.*, source_file, heir
FROM _described
INNER JOIN (
    SELECT doc_id, source_file, if(count(*) OVER (PARTITION BY source_file) = 1, NULL, name) AS heir
    FROM _earlier_documents
) AS document USING (doc_id)
SEMI JOIN _replaced_files ON source_file = path AND inherits;

CREATE TEMP TABLE _earlier_spans AS
SELECT DISTINCT * EXCLUDE (first_position, last_position)
FROM _spans
WHERE doc_id IN (SELECT _earlier_described.doc_id FROM _earlier_described WHERE view_name = 'spans');

CREATE TEMP TABLE _removed AS
SELECT doc_id FROM _earlier_documents;
