-- One row per word of a lexicon: an `id` as in _word_list, word, and how many pairs of tokens up to `span` apart have
-- it first (n1) and second (n2). No pair is formed to count them.
CREATE OR REPLACE MACRO _window_margins(ids, lexicon, span) AS TABLE
WITH _sentence_ends AS MATERIALIZED (
    SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends, ends - starts >= count(*) AS has_gaps
    FROM query_table(ids)
    GROUP BY doc_id, sentence_id
),

_neighbours AS NOT MATERIALIZED (
    SELECT id, least(ends - position, span) AS later, least(position - starts, span) AS earlier
    FROM query_table(ids)
    INNER JOIN (SELECT * FROM _sentence_ends WHERE NOT has_gaps) USING (doc_id, sentence_id)
    UNION ALL
    -- Only sentences with gaps need sorting.
    SELECT
        id,
        count(*) OVER (sentence RANGE BETWEEN CURRENT ROW AND span FOLLOWING) - 1 AS later,
        count(*) OVER (sentence RANGE BETWEEN span PRECEDING AND CURRENT ROW) - 1 AS earlier
    FROM query_table(ids)
    SEMI JOIN (SELECT * FROM _sentence_ends WHERE has_gaps) USING (doc_id, sentence_id)
    WINDOW sentence AS (PARTITION BY doc_id, sentence_id ORDER BY position)
),

_unspelled_margins AS NOT MATERIALIZED (
    SELECT id, sum(later)::BIGINT AS n1, sum(earlier)::BIGINT AS n2
    FROM _neighbours
    GROUP BY id
)

SELECT (row_number() OVER ())::INTEGER AS id, word, sum(n1)::BIGINT AS n1, sum(n2)::BIGINT AS n2
FROM _spelled('_unspelled_margins', lexicon)
GROUP BY word;
