-- Hits cut at the ends of sentences, as a window keeps to one.
CREATE OR REPLACE MACRO _by_sentence(hits, ids) AS TABLE
SELECT DISTINCT * FROM (
    SELECT doc_id, sentence_id, min(position) AS first_position, max(position) AS last_position
    FROM _tokens_in(hits, ids) AS token
    GROUP BY doc_id, sentence_id, token.first_position, token.last_position
);
