-- One row per document of a source that has a token: doc_id, size.
CREATE OR REPLACE MACRO _document_sizes(source) AS TABLE
SELECT doc_id, count(*) AS size FROM _places(source) GROUP BY doc_id;
