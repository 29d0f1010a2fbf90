-- One row per word near a node, which may be a phrase. The columns are those of `collocations`, and w1 is the node.
-- n12 counts the word's positions in the node's windows, each position once, within sentences and without the nodes.
-- n1 is the number of those positions. n2 and n are the word's frequency and the number of tokens outside the nodes.
-- The last column, node_log_dice, is logDice from the node's and the word's own frequencies, as Sketch Engine has it.
CREATE OR REPLACE MACRO collocates(node, before := 5, after := 5, source := 'tokens', confidence := 0.99) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon')),

_node_hits AS (
    SELECT * FROM _hits(node, '_source_words')
)

SELECT * FROM hit_collocates('_node_hits', before, after, source, confidence, nfc_normalize(node));
