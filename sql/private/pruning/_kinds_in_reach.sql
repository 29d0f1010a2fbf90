-- Of some scored counts, which so many `words` each have, those that may be in their part's `top_n`. It spares work.
CREATE OR REPLACE MACRO _kinds_in_reach(kinds, measure, top_n) AS TABLE
SELECT *
FROM query_table(kinds)
QUALIFY
    row_limit(top_n) IS NULL
    OR coalesce(sum(words) OVER (
        PARTITION BY part_number
        ORDER BY
            CASE measure
                WHEN 'freq' THEN freq
                WHEN 'log_ratio' THEN log_ratio
                WHEN 'signed_log_likelihood' THEN signed_log_likelihood
                ELSE conservative_log_ratio
            END DESC,
            round(signed_log_likelihood, 9) DESC
        RANGE UNBOUNDED PRECEDING EXCLUDE GROUP
    ), 0) < row_limit(top_n)
    -- A score that counts witnesses lies between 0 and the conservative one.
    OR (
        _is_robust(measure)
        AND (
            conservative_log_ratio > 0
            OR sum(if(conservative_log_ratio >= 0, words, 0)) OVER (PARTITION BY part_number) < row_limit(top_n)
        )
    );
