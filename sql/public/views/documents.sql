-- One row per document: doc_id, name, source_file, and its metadata as typed columns.
-- Example: FROM documents
CREATE OR REPLACE VIEW documents AS
SELECT * FROM _documents;
