-- One row per document that has a token: doc_id, size.
CREATE OR REPLACE MACRO _document_sizes(ids) AS TABLE
SELECT doc_id, count(*) AS size FROM query_table(ids) GROUP BY doc_id;
