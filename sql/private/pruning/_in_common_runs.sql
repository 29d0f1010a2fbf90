-- The `ids` that may be part of an n-gram that the corpus has `min_count` times. It only spares work: runs are
-- counted in buckets by their first words, as the tokens are stored, and no n-gram is commoner than its bucket.
CREATE OR REPLACE MACRO _in_common_runs(ids, ngram, min_count) AS TABLE
WITH _buckets AS MATERIALIZED (
    SELECT position, bucket
    FROM (
        SELECT
            position,
            lead(sentence_id, least(ngram, 4) - 1) OVER () = sentence_id AS is_whole,
            (hash(
                word_id,
                lead(word_id, 1) OVER (),
                if(ngram > 2, lead(word_id, 2) OVER (), 0),
                if(ngram > 3, lead(word_id, 3) OVER (), 0)
            ) >> 45)::INTEGER AS bucket
        FROM _stored('_tokens')
    )
    WHERE is_whole
),

_full_buckets AS MATERIALIZED (
    SELECT bucket FROM _buckets GROUP BY bucket HAVING count(*) >= min_count
),

_in_full_buckets AS (
    SELECT unnest(range(position, position + ngram)) AS position FROM _buckets SEMI JOIN _full_buckets USING (bucket)
)

SELECT * FROM query_table(ids) SEMI JOIN _in_full_buckets USING (position);
