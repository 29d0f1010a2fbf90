-- The rows of `text_profiles` for some _ids and their _style_words, each with its `number` from 1.
CREATE OR REPLACE MACRO _profiles(ids, lexicon, words, groups) AS TABLE
WITH _sizes AS MATERIALIZED (SELECT * FROM _document_sizes(ids)),

_each_document AS (SELECT doc_id, doc_id AS part FROM _sizes),

_text_documents AS MATERIALIZED (
    SELECT doc_id, size, part, dense_rank() OVER (ORDER BY alphabetical(part), part) AS number
    FROM _sizes
    INNER JOIN query_table(coalesce(groups, '_each_document')) USING (doc_id)
    WHERE part IS NOT NULL
),

_texts AS MATERIALIZED (
    SELECT number, any_value(part) AS part, sum(size)::BIGINT AS tokens
    FROM _text_documents
    GROUP BY number
    QUALIFY _applies(
        CASE
            WHEN count(*) OVER () < 3
                THEN 'Distances need three texts or more. For two, use `keywords` or `compare`.'
            WHEN count(*) OVER () * (SELECT count(*) FROM query_table(words)) > 4e7
                THEN 'Texts times words may be 40 million. Give fewer --words, a --group, or a part with --where.'
        END
    )
),

_text_rates AS MATERIALIZED (
    SELECT number, id, coalesce(freq, 0) / tokens AS rate
    FROM _texts
    CROSS JOIN query_table(words)
    LEFT JOIN (
        SELECT number, item AS id, count(*) AS freq
        FROM _ngram_sightings(ids, lexicon, words, 1)
        INNER JOIN (SELECT doc_id, number FROM _text_documents) USING (doc_id)
        GROUP BY number, item
    ) USING (number, id)
),

_word_spreads AS (SELECT id, avg(rate) AS mean, stddev_pop(rate) AS deviation FROM _text_rates GROUP BY id),

_z_scores AS MATERIALIZED (
    SELECT
        number,
        list(if(deviation > 0, (rate - mean) / deviation, 0) ORDER BY id) AS z,
        if(sum(rate) > 0, 1 - sum(sqrt(rate * mean)) / sqrt(sum(rate) * sum(mean)), 1) AS oddness
    FROM _text_rates
    INNER JOIN _word_spreads USING (id)
    GROUP BY number
)

SELECT
    number,
    part,
    list_transform(z, lambda score: if(norm > 0, score / norm, 0)) AS profile,
    oddness,
    oddness > (SELECT 2.5 * quantile_cont(oddness, 0.75) - 1.5 * quantile_cont(oddness, 0.25) + 1e-9 FROM _z_scores)
        AS is_outlier
FROM (SELECT *, sqrt(list_inner_product(z, z)) AS norm FROM _z_scores)
INNER JOIN _texts USING (number);
