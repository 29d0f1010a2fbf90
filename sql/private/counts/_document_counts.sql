-- One row per word of some _numbered tokens and document that has it: id, doc_id, k (its count there), and the
-- document's `size` in tokens, from the relation `sizes`.
CREATE OR REPLACE MACRO _document_counts(numbered, sizes) AS TABLE
SELECT counted.*, document.size
FROM (SELECT word AS id, doc_id, count(*) AS k FROM query_table(numbered) GROUP BY word, doc_id) AS counted
INNER JOIN query_table(sizes) AS document ON counted.doc_id IS NOT DISTINCT FROM document.doc_id;
