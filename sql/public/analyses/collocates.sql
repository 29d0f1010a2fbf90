-- One row per word near a node, which may be a phrase. The columns are those of `collocations`, and w1 is the node.
-- n12 counts the word's positions in the node's windows, each position once, within sentences and without the nodes.
-- n1 is the number of those positions. n2 and n are the word's frequency and the number of tokens outside the nodes.
CREATE OR REPLACE MACRO collocates(node, before := 5, after := 5, source := 'tokens', confidence := 0.99) AS TABLE
WITH _nodes AS (
    SELECT * FROM _hits(node, source)
),

_node_counts AS MATERIALIZED (
    SELECT * FROM (SELECT nfc_normalize(node) AS w1), _collocates('_nodes', before, after, source)
)

SELECT * FROM _scored('_node_counts', confidence);
