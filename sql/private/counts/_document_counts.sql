-- One row per word of a lexicon and document of a source that has it: id, doc_id, k (its count there), and the
-- document's `size` in tokens, from the relation `sizes`.
CREATE OR REPLACE MACRO _document_counts(source, lexicon, sizes) AS TABLE
SELECT counted.*, document.size
FROM (SELECT word AS id, doc_id, count(*) AS k FROM _numbered(source, lexicon) GROUP BY id, doc_id) AS counted
INNER JOIN query_table(sizes) AS document ON counted.doc_id IS NOT DISTINCT FROM document.doc_id;
