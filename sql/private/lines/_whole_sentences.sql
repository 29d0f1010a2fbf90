-- Hits with `starts` and `ends`: the first and last position of their sentence, up to 1,000 tokens away.
CREATE OR REPLACE MACRO _whole_sentences(hits, source) AS TABLE
WITH _sentence_ends AS (
    SELECT doc_id, sentence_id, min(position) AS opening, max(position) AS closing
    FROM query_table(source)
    SEMI JOIN query_table(hits) USING (doc_id, sentence_id)
    GROUP BY doc_id, sentence_id
)

SELECT hit.*, greatest(opening, first_position - 1000) AS starts, least(closing, last_position + 1000) AS ends
FROM query_table(hits) AS hit
INNER JOIN _sentence_ends USING (doc_id, sentence_id);
