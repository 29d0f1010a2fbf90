-- The words that are drawn to a word or phrase.
-- One row per word near a node, which is a word or phrase in any case. The columns are those of `collocations`, and w1
-- is the node. n12 counts the word's positions in the node's windows, each position once, within sentences and without
-- the nodes. n1 is the number of those positions. n2 and n are the word's frequency and the number of tokens outside
-- the nodes. node_log_dice is logDice from the node's and the word's own frequencies, as Sketch Engine has it.
-- Given a `top_n` (0 for all), it is the ranking of the command, as `best_pairs` describes it. `groups` is as for
-- `hit_collocates`, and `names` may be 'hide' or 'only'.
-- Example: FROM collocates('time', top_n := 20)
CREATE OR REPLACE MACRO collocates(
    node, before := 5, after := 5, source := 'tokens', confidence := 0.99, groups := NULL, top_n := NULL,
    measure := NULL, min_count := 1, min_docs := 1, words_only := NULL, stop_words := [], names := NULL
) AS TABLE
WITH _node_hits AS (SELECT * FROM phrase_hits(node, source))

SELECT *
FROM hit_collocates(
    '_node_hits', before, after, source, confidence,
    if(_has_column(source, ['lower_id']), fold_case(nfc_normalize(node)), nfc_normalize(node)),
    NULL, groups, top_n, measure, min_count, min_docs, words_only, stop_words, names
);
