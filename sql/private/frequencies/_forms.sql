-- One row per distinct hit: doc_id, first_position, last_position, and its words as `item`.
CREATE OR REPLACE MACRO _forms(hits, ids, lexicon) AS TABLE
WITH _distinct_hits AS (
    SELECT DISTINCT doc_id, first_position, last_position FROM query_table(hits)
),

_hit_tokens AS NOT MATERIALIZED (
    SELECT * FROM _tokens_in('_distinct_hits', ids)
)

SELECT doc_id, first_position, last_position, string_agg(word, ' ' ORDER BY position) AS item
FROM _spelled('_hit_tokens', lexicon)
GROUP BY doc_id, first_position, last_position;
