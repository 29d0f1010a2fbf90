-- The numbers that new sentences and tokens go on from.
SELECT coalesce(max(sentence_id), 0) AS sentence_id, coalesce(max(position), 0) AS position FROM _tokens;
