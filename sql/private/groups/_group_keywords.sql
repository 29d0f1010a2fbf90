-- The rows of `group_keywords`, from some of the _group_tallies.
CREATE OR REPLACE MACRO _group_keywords(tallies, parted, measure, top_n, confidence) AS TABLE
WITH _sides AS MATERIALIZED (
    SELECT
        part_number,
        any_value(part) AS part,
        sum(size)::BIGINT AS n1,
        (sum(sum(size)) OVER ())::BIGINT AS n,
        count(*) AS documents,
        (sum(count(*)) OVER () - count(*))::BIGINT AS other_documents,
        sum(size::DOUBLE * size) AS size_squares,
        sum(sum(size::DOUBLE * size)) OVER () - sum(size::DOUBLE * size) AS other_size_squares
    FROM query_table(parted)
    GROUP BY part_number
    QUALIFY _applies(CASE WHEN n1 = n THEN 'All the text is in one group, so there is no rest to set it against.' END)
),

_tallied AS MATERIALIZED (SELECT * FROM query_table(tallies)),

_scored_kinds AS MATERIALIZED (
    SELECT
        *,
        conservative_log_ratio(freq, n1, all_freq, n, confidence) AS conservative_log_ratio,
        log_ratio(freq, n1, all_freq, n) AS log_ratio,
        signed_log_likelihood(freq, n1, all_freq, n) AS signed_log_likelihood
    FROM (SELECT part_number, freq, all_freq, count(*) AS words FROM _tallied GROUP BY ALL)
    INNER JOIN _sides USING (part_number)
    WHERE part IS NOT NULL
),

_key_words AS MATERIALIZED (
    SELECT row_number() OVER () AS id, *, all_freq - freq AS reference_freq
    FROM _tallied
    INNER JOIN _kinds_in_reach('_scored_kinds', measure, top_n) USING (part_number, freq, all_freq)
),

_in_part AS (
    SELECT
        id,
        nullif(docs, 0) AS docs,
        _design_effect(nullif(freq, 0)::DOUBLE, n1, squares, products, size_squares) AS design_effect,
        documents AS all_docs
    FROM _key_words
),

_in_rest AS (
    SELECT
        id,
        nullif(key_word.all_docs - key_word.docs, 0) AS docs,
        _design_effect(
            nullif(reference_freq, 0)::DOUBLE, n - n1, all_squares - squares, all_products - products,
            other_size_squares
        ) AS design_effect,
        other_documents AS all_docs
    FROM _key_words AS key_word
),

-- _robust_keyness hands on `word` alone, so that carries the part.
_placed_words AS (
    SELECT * EXCLUDE (docs) REPLACE ({ 'part': part, 'part_number': part_number, 'word': word } AS word) FROM _key_words
),

_scored_words AS (
    SELECT
        placed.part,
        placed.part_number,
        placed.word,
        * EXCLUDE (placed),
        CASE measure
            WHEN 'conservative_log_ratio' THEN [conservative_log_ratio]
            WHEN 'robust_log_ratio' THEN [robust_log_ratio, conservative_log_ratio]
            WHEN 'range_log_ratio' THEN [range_log_ratio, conservative_log_ratio]
            WHEN 'log_ratio' THEN [log_ratio]
            WHEN 'signed_log_likelihood' THEN [signed_log_likelihood]
            WHEN 'freq' THEN [freq]
            ELSE error(concat('Keywords have no measure ', measure, '. Name one of their scores, or freq.'))
        END AS _scores
    FROM (SELECT * RENAME (word AS placed) FROM _robust_keyness('_placed_words', '_in_part', '_in_rest', confidence))
),

_standings AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY part_number ORDER BY _scores DESC, round(signed_log_likelihood, 9) DESC, word
        ) AS standing
    FROM _scored_words
)

SELECT * EXCLUDE (part_number, _scores, standing)
FROM _standings
WHERE coalesce(standing <= row_limit(top_n), TRUE)
ORDER BY part_number, standing;
