-- The _document_extents of the whole corpus.
CREATE TEMP TABLE _measured_documents AS
WITH _all_tokens AS NOT MATERIALIZED (
    SELECT doc_id, position, is_repeated, FALSE AS doc_is_witness FROM _tokens
)

SELECT * FROM _document_extents('_all_tokens', NULL);
