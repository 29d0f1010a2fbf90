-- One row per distinct hit: doc_id, sentence_id, first_position, last_position, and its words in a source as `item`.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM hit_forms('hits')
CREATE OR REPLACE MACRO hit_forms(hits, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_distinct_hits AS (SELECT DISTINCT doc_id, first_position, last_position FROM query_table(hits)),

_hit_tokens AS NOT MATERIALIZED (SELECT * FROM _tokens_in('_distinct_hits', '_source_ids'))

SELECT
    doc_id,
    arg_min(sentence_id, position) AS sentence_id,
    first_position,
    last_position,
    string_agg(word, ' ' ORDER BY position) AS item
FROM _spelled('_hit_tokens', '_source_lexicon')
GROUP BY doc_id, first_position, last_position;
