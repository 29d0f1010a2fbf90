-- One row per word near a node, which may be a phrase. The columns are those of `collocations`, and w1 is the node.
-- n12 counts the word's positions in the node's windows, each position once, within sentences and without the nodes.
-- n1 is the number of those positions. n2 and n are the word's frequency and the number of tokens outside the nodes.
CREATE OR REPLACE MACRO collocates(node, before := 5, after := 5, source := 'tokens', confidence := 0.99) AS TABLE
WITH _near_places AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, bool_or(position BETWEEN first_position AND last_position) AS in_node
    FROM (
        SELECT
        *,
        unnest(range(first_position - _valid_span(before), last_position + _valid_span(after) + 1)) AS position
        FROM _hits(node, source)
    )
    GROUP BY doc_id, sentence_id, position
),

_near_words AS MATERIALIZED (
    SELECT
        word,
        count(*) FILTER (WHERE NOT in_node) AS n12,
        count(*) FILTER (WHERE in_node) AS as_node,
        count(DISTINCT doc_id) FILTER (WHERE NOT in_node) AS docs
    FROM _near_places
    INNER JOIN _source(source) USING (doc_id, sentence_id, position)
    GROUP BY word
),

_frequencies_for_node AS NOT MATERIALIZED (
    SELECT word, freq FROM word_counts(source)
),

_node_counts AS (
    SELECT
        nfc_normalize(node) AS w1,
        word AS w2,
        n12,
        (SELECT sum(near.n12) FROM _near_words AS near) AS n1,
        freq - as_node AS n2,
        (SELECT sum(every_word.freq) FROM _frequencies_for_node AS every_word)
        - (SELECT sum(near.as_node) FROM _near_words AS near) AS n,
        docs
    FROM _near_words
    INNER JOIN _frequencies_for_node USING (word)
    WHERE n12 > 0
)

SELECT * FROM score_counts('_node_counts', confidence);
