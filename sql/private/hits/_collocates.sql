-- One row per word near the hits: w2, n12, n1, n2, n, docs, word_freq. `collocates` says what they count.
CREATE OR REPLACE MACRO _collocates(hits, before, after, ids, lexicon) AS TABLE
WITH _reaches AS (
    SELECT
        doc_id,
        sentence_id,
        first_position,
        -- The hits' windows are cut so that none overlaps another: each ends where the next hit starts, and starts
        -- where the earlier ones' windows end.
        max(last_position) OVER so_far AS node_ends,
        least(node_ends + _valid_span(after), lead(first_position) OVER in_sentence - 1) AS ends,
        least(
            greatest(first_position - _valid_span(before), max(last_position) OVER earlier + _valid_span(after) + 1),
            first_position
        ) AS starts
    FROM query_table(hits)
    WINDOW
        in_sentence AS (PARTITION BY doc_id, sentence_id ORDER BY first_position),
        so_far AS (in_sentence ROWS UNBOUNDED PRECEDING),
        earlier AS (in_sentence ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),

_windows AS (
    SELECT
        doc_id, sentence_id, starts AS first_position, ends AS last_position, first_position AS node_starts, node_ends
    FROM _reaches
),

_near_ids AS NOT MATERIALIZED (
    SELECT id, doc_id, count(*) AS near, count_if(position BETWEEN node_starts AND node_ends) AS as_node
    FROM _covered('_windows', ids)
    GROUP BY id, doc_id
),

_near_words AS MATERIALIZED (
    SELECT
        word,
        sum(near - as_node)::BIGINT AS n12,
        sum(as_node)::BIGINT AS as_node,
        count(DISTINCT doc_id) FILTER (WHERE near > _near.as_node) AS docs
    FROM _spelled('_near_ids', lexicon) AS _near
    GROUP BY word
)

SELECT
    word AS w2,
    n12,
    (SELECT sum(near.n12) FROM _near_words AS near)::BIGINT AS n1,
    freq - as_node AS n2,
    (
        (SELECT sum(every_word.freq) FROM query_table(lexicon) AS every_word)
        - (SELECT sum(near.as_node) FROM _near_words AS near)
    )::BIGINT AS n,
    docs,
    freq AS word_freq
FROM query_table(lexicon)
INNER JOIN _near_words USING (word)
WHERE n12 > 0 AND freq IS NOT NULL;
