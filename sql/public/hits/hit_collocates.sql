-- `collocates`, for any `hits`: a relation with doc_id, sentence_id, first_position and last_position. w1 is `label`.
CREATE OR REPLACE MACRO hit_collocates(
    hits, before := 5, after := 5, source := 'tokens', confidence := 0.99, label := 'hits'
) AS TABLE
WITH _nodes AS MATERIALIZED (
    SELECT doc_id, sentence_id, first_position, last_position FROM query_table(hits)
),

_node_counts AS MATERIALIZED (
    SELECT * FROM (SELECT label AS w1), _collocates('_nodes', before, after, source)
)

SELECT
    * EXCLUDE (word_freq),
    -- A word can be in one window several times, so n12 can pass the node's frequency, which log_dice would refuse.
    _log_dice_from_jaccard(n12 / ((SELECT count(*) FROM _nodes) + word_freq - n12)) AS node_log_dice
FROM _scored('_node_counts', confidence);
