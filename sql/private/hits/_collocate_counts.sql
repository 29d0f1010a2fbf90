-- The counts of `hit_collocates` in each part of some _witnesses: part, part_number, w2, n12, n1, n2, n, docs,
-- witnesses, node_log_dice, as_name. `possible` has the tokens that could have been sighted. Unless `is_counted`, they
-- are those of the lexicon, in one part.
CREATE OR REPLACE MACRO _collocate_counts(sightings, nodes, possible, lexicon, witnesses, marks, is_counted) AS TABLE
WITH _near_tokens AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, position AS last_position, is_repeated, word, is_node
    FROM query_table(sightings)
),

_judged_tokens AS NOT MATERIALIZED (SELECT * FROM _with_names('_near_tokens', marks, 0)),

_near_words AS MATERIALIZED (SELECT * FROM _count_sightings('_judged_tokens', possible, witnesses)),

_their_lexicon AS MATERIALIZED (SELECT * FROM query_table(lexicon) SEMI JOIN _near_words USING (word)),

_in_one_part AS (SELECT word, 1 AS part_number, freq FROM _their_lexicon WHERE freq IS NOT NULL),

_in_each_part AS (
    SELECT word, part_number, freq
    FROM (
        SELECT id, part_number, count(*) AS freq
        FROM query_table(possible)
        SEMI JOIN _their_lexicon USING (id)
        INNER JOIN (SELECT DISTINCT doc_id, part_number FROM query_table(witnesses)) USING (doc_id)
        GROUP BY id, part_number
    )
    INNER JOIN (SELECT id, word FROM _their_lexicon) USING (id)
),

_anywhere AS (
    SELECT word, part_number, sum(freq)::BIGINT AS word_freq
    FROM query_table(if(is_counted, '_in_each_part', '_in_one_part'))
    GROUP BY word, part_number
),

_of_documents AS (
    SELECT doc_id, 0 AS hits, size FROM _document_sizes(possible)
    UNION ALL
    SELECT doc_id, count(*) AS hits, 0 AS size FROM query_table(nodes) GROUP BY doc_id
),

_part_margins AS (
    SELECT *
    FROM (
        SELECT part_number, any_value(part) AS part, sum(hits)::BIGINT AS node_freq, sum(size)::BIGINT AS tokens
        FROM _of_documents
        INNER JOIN (SELECT DISTINCT doc_id, part, part_number FROM query_table(witnesses)) USING (doc_id)
        GROUP BY part_number
    )
    INNER JOIN (
        SELECT part_number, sum(if(is_node, 0, freq))::BIGINT AS n1, sum(if(is_node, freq, 0))::BIGINT AS node_tokens
        FROM _near_words
        GROUP BY part_number
    ) USING (part_number)
)

SELECT
    part,
    part_number,
    word AS w2,
    near.freq AS n12,
    n1,
    word_freq - coalesce(in_nodes.freq, 0) AS n2,
    tokens - node_tokens AS n,
    near.docs,
    near.witnesses,
    -- A word can be in one window several times, so n12 can pass the node's frequency, which log_dice would refuse.
    _log_dice_from_jaccard(n12 / (node_freq + word_freq - n12)) AS node_log_dice,
    near.as_name
FROM (SELECT * FROM _near_words WHERE NOT is_node) AS near
LEFT JOIN (SELECT word, part_number, freq FROM _near_words WHERE is_node) AS in_nodes USING (word, part_number)
INNER JOIN _anywhere USING (word, part_number)
INNER JOIN _part_margins USING (part_number);
