-- One row per token that is the target of some hits: its `word`, and the columns of the first of those hits.
CREATE OR REPLACE MACRO _fillers(hits, ids, lexicon) AS TABLE
WITH _targets AS NOT MATERIALIZED (
    SELECT hit.*, token.id
    FROM (SELECT DISTINCT ON (target_position) * FROM query_table(hits) ORDER BY target_position, first_position) AS hit
    INNER JOIN query_table(ids) AS token ON hit.target_position = token.position
)

SELECT doc_id, sentence_id, first_position, last_position, target_position, word FROM _spelled('_targets', lexicon);
