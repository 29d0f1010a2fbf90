-- One row per sentence of each segment: segment_id, doc_id, sentence_id, language, score. A segment's sentences, in two
-- or more languages, translate each other. `score` is the probability of that, or 1 where a file or an id said so.
-- Example: FROM alignments
CREATE OR REPLACE VIEW alignments AS
SELECT segment_id, doc_id, unnest(range(first_sentence, last_sentence + 1)) AS sentence_id, language, score
FROM _segments
INNER JOIN _languages USING (doc_id);
