-- The rows of `_around`, whose `starts` and `ends` become the
-- first and last position of their sentences, up to 1,000 tokens away.
CREATE OR REPLACE MACRO _whole_sentences(hits, source) AS TABLE
WITH _last_sentences AS MATERIALIZED (
    SELECT hit.*, token.sentence_id AS _last_sentence
    FROM query_table(hits) AS hit
    INNER JOIN query_table(source) AS token ON hit.last_position = token.position
),

_sentence_ends AS MATERIALIZED (
    SELECT doc_id, sentence_id, min(position) AS opening, max(position) AS closing
    FROM query_table(source)
    WHERE sentence_id IN (SELECT unnest([hit.sentence_id, hit._last_sentence]) FROM _last_sentences AS hit)
    GROUP BY doc_id, sentence_id
)

SELECT
    hit.* EXCLUDE (_last_sentence, starts, ends),
    greatest(of_first.opening, first_position - 1000) AS starts,
    least(of_last.closing, last_position + 1000) AS ends
FROM _last_sentences AS hit
INNER JOIN _sentence_ends AS of_first ON hit.doc_id = of_first.doc_id AND hit.sentence_id = of_first.sentence_id
INNER JOIN _sentence_ends AS of_last ON hit.doc_id = of_last.doc_id AND hit._last_sentence = of_last.sentence_id;
