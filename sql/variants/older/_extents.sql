-- Where each document starts and ends, found for each query.
CREATE OR REPLACE VIEW _extents AS
SELECT doc_id, min(position) AS first_position, max(position) AS last_position, FALSE AS is_as_written
FROM _tokens
GROUP BY doc_id;
