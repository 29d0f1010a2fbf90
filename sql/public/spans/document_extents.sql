-- One row per document that has a token: doc_id, first_position, last_position.
-- Example: FROM document_extents()
CREATE OR REPLACE MACRO document_extents() AS TABLE
SELECT doc_id, first_position, last_position FROM _stored('_extents');
