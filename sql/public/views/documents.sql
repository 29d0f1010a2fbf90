-- One row per document: doc_id, name, source_file, and its metadata as typed columns.
CREATE OR REPLACE VIEW documents AS
SELECT * FROM _documents;
