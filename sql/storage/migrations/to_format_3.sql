-- Format 3 keeps the text as written, and its spans. Both come only when a file is read again.
ALTER TABLE _tokens ADD COLUMN _space_before UTINYINT;
ALTER TABLE _tokens ADD COLUMN _as_written VARCHAR;
CREATE TABLE _spans (kind VARCHAR, doc_id BIGINT, first_position BIGINT, last_position BIGINT);

UPDATE _colloc SET format_version = 3;
