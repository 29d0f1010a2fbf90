-- Where each sentence starts and ends, found for each query.
CREATE OR REPLACE VIEW _sentence_extents AS
SELECT doc_id, min(position) AS first_position, max(position) AS last_position
FROM _tokens
GROUP BY doc_id, sentence_id;
