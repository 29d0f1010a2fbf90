-- Each distinct hit's doc_id, and its words in a source as `item`.
CREATE OR REPLACE MACRO _forms(hits, source) AS TABLE
WITH _distinct_hits AS (
    SELECT DISTINCT doc_id, sentence_id, first_position, last_position FROM query_table(hits)
),

_hit_tokens AS NOT MATERIALIZED (
    SELECT * FROM _covered('_distinct_hits', source)
)

SELECT doc_id, string_agg(word, ' ' ORDER BY position) AS item
FROM _spelled(source, '_hit_tokens')
GROUP BY doc_id, first_position, last_position;
