-- The `top_n` best of each part of some _robust_keyness, with their `standing`. Many tie at 0, and G² orders those.
CREATE OR REPLACE MACRO _best_keywords(scored, measure, top_n, min_docs) AS TABLE
WITH _keyed_words AS (
    SELECT
        *,
        CASE _key_measure(measure)
            WHEN 'robust_log_ratio' THEN robust_log_ratio
            WHEN 'range_log_ratio' THEN range_log_ratio
            WHEN 'conservative_log_ratio' THEN conservative_log_ratio
            WHEN 'log_ratio' THEN log_ratio
            WHEN 'signed_log_likelihood' THEN signed_log_likelihood
            WHEN 'freq' THEN freq
            ELSE error(concat('Keywords have no measure ', measure, '. Name one of their scores, or freq.'))
        END AS _score,
        CASE WHEN _is_robust(_key_measure(measure)) THEN conservative_log_ratio END AS _tie
    FROM query_table(scored)
    WHERE (min_docs <= 1 OR docs >= min_docs) AND _can_rank(measure, 1, (docs IS NOT NULL)::INTEGER)
),

_standings AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY part_number ORDER BY _score DESC, _tie DESC, round(signed_log_likelihood, 9) DESC, word
        ) AS standing
    FROM _keyed_words
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
)

SELECT * EXCLUDE (_score, _tie) FROM _standings QUALIFY _is_shown(_score > 0, _key_measure(measure), top_n);
