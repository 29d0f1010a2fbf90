-- One row per segment and document: segment_id, doc_id, language, score, and where that side starts and ends, as
-- positions and as sentences.
CREATE OR REPLACE MACRO _sides() AS TABLE
SELECT segment_id, doc_id, known.language, score, first_position, last_position, first_sentence, last_sentence
FROM _stored('_segments')
INNER JOIN (SELECT doc_id, language FROM _stored('_languages')) AS known USING (doc_id);
