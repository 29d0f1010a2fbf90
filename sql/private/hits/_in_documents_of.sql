-- Hits in a corpus, each with the doc_id that a source made from it gives their first token.
CREATE OR REPLACE MACRO _in_documents_of(hits, source) AS TABLE
SELECT token.doc_id, hit.* EXCLUDE (doc_id)
FROM query_table(hits) AS hit
INNER JOIN query_table(source) AS token ON hit.first_position = token.position;
