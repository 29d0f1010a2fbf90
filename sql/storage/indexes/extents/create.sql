-- One row per document that has a token.
-- `is_as_written` is false for a document that a format before 3 stored.
CREATE TABLE _extents (doc_id BIGINT, first_position BIGINT, last_position BIGINT, is_as_written BOOLEAN);
