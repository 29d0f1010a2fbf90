-- Hits cut at the ends of a source's sentences, as a window keeps to one. Equal pieces become one.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM hits_by_sentence('hits')
CREATE OR REPLACE MACRO hits_by_sentence(hits, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source))

SELECT DISTINCT * FROM (
    SELECT doc_id, sentence_id, min(position) AS first_position, max(position) AS last_position
    FROM _tokens_in(hits, '_source_ids') AS token
    GROUP BY doc_id, sentence_id, token.first_position, token.last_position
);
