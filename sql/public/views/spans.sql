-- One row per stretch of a document that its file marked: kind, doc_id, first_position, last_position, and a typed
-- column for each attribute, named KIND_ATTRIBUTE. Whoever speaks is `speaker`. Spans may nest and overlap.
-- Example: FROM spans
CREATE OR REPLACE VIEW spans AS
SELECT * FROM _spans;
