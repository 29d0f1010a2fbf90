-- No spans were kept.
CREATE OR REPLACE VIEW _spans AS
SELECT NULL::VARCHAR AS kind, 0::BIGINT AS doc_id, 0::BIGINT AS first_position, 0::BIGINT AS last_position WHERE FALSE;
