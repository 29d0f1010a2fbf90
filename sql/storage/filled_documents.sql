-- The documents from $first_doc_id on that have tokens or counts, in order.
SELECT doc_id FROM _extents WHERE doc_id >= $first_doc_id
UNION
SELECT doc_id FROM _imported WHERE doc_id >= $first_doc_id
UNION
SELECT doc_id FROM _dropped WHERE doc_id >= $first_doc_id
ORDER BY doc_id;
