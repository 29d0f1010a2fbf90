-- The counts of `hit_collocates`, with node_log_dice.
CREATE OR REPLACE MACRO _hit_counts(hits, before, after, ids, lexicon, label) AS TABLE
WITH _nodes AS MATERIALIZED (
    SELECT doc_id, sentence_id, first_position, last_position FROM query_table(hits)
)

SELECT
    * EXCLUDE (word_freq),
    -- A word can be in one window several times, so n12 can pass the node's frequency, which log_dice would refuse.
    _log_dice_from_jaccard(n12 / ((SELECT count(*) FROM _nodes) + word_freq - n12)) AS node_log_dice
FROM (SELECT label AS w1), _collocates('_nodes', before, after, ids, lexicon);
