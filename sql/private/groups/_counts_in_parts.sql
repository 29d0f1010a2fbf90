-- The counts of `collocates` within each part: part, part_number, w1, w2, n12, n1, n2, n, docs, node_log_dice.
-- `near` has (word, doc_id, near, as_node), `nodes` has a doc_id for each, and `possible` has the ids of the tokens
-- that could have been near them.
CREATE OR REPLACE MACRO _counts_in_parts(near, nodes, possible, lexicon, parts, label) AS TABLE
WITH _sizes AS (SELECT * FROM _document_sizes(possible)),

_parted AS MATERIALIZED (SELECT * FROM _sized_parts('_sizes', parts) WHERE part IS NOT NULL),

_near_words AS MATERIALIZED (
    SELECT
        part_number,
        word,
        sum(found.near - found.as_node)::BIGINT AS n12,
        sum(found.as_node)::BIGINT AS in_nodes,
        count(DISTINCT doc_id) FILTER (WHERE found.near > found.as_node) AS docs
    FROM query_table(near) AS found
    INNER JOIN _parted USING (doc_id)
    GROUP BY part_number, word
),

_their_words AS MATERIALIZED (SELECT * FROM query_table(lexicon) SEMI JOIN _near_words USING (word)),

_anywhere AS (
    SELECT part_number, word, sum(k)::BIGINT AS word_freq
    FROM (
        SELECT part_number, id, count(*) AS k
        FROM query_table(possible)
        SEMI JOIN (SELECT id FROM _their_words) AS wanted USING (id)
        INNER JOIN _parted USING (doc_id)
        GROUP BY part_number, id
    )
    INNER JOIN _their_words USING (id)
    GROUP BY part_number, word
),

_margins AS (
    SELECT *
    FROM (SELECT part_number, any_value(part) AS part, sum(size) AS tokens FROM _parted GROUP BY part_number)
    INNER JOIN (SELECT part_number, sum(n12) AS n1, sum(in_nodes) AS node_tokens FROM _near_words GROUP BY part_number)
        USING (part_number)
    INNER JOIN (
        SELECT part_number, count(*) AS node_freq FROM query_table(nodes) INNER JOIN _parted USING (doc_id) GROUP BY ALL
    ) USING (part_number)
)

SELECT
    part,
    part_number,
    label AS w1,
    word AS w2,
    n12,
    n1::BIGINT AS n1,
    word_freq - in_nodes AS n2,
    (tokens - node_tokens)::BIGINT AS n,
    docs,
    _log_dice_from_jaccard(n12 / (node_freq + word_freq - n12)) AS node_log_dice
FROM _near_words
INNER JOIN _anywhere USING (part_number, word)
INNER JOIN _margins USING (part_number)
WHERE n12 > 0;
