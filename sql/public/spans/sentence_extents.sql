-- One row per sentence: doc_id, first_position, last_position.
-- Example: FROM sentence_extents()
CREATE OR REPLACE MACRO sentence_extents() AS TABLE
SELECT doc_id, first_position, last_position FROM _stored('_sentence_extents');
