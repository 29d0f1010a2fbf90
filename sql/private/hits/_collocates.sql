-- One row per word near the hits: w2, n12, n1, n2, n, docs, word_freq. `collocates` says what they count.
CREATE OR REPLACE MACRO _collocates(hits, before, after, ids, lexicon) AS TABLE
WITH _near_ids AS NOT MATERIALIZED (
    SELECT * FROM _around_hits(hits, before, after, ids)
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
