-- Some _slopes with a `word`, as `trends` gives them. Where most of the text is early, the steepest slopes all rise, so
-- the two directions take turns to fill the limit.
CREATE OR REPLACE MACRO _best_trends(slopes, direction, top_n) AS TABLE
WITH _placed_trends AS (
    SELECT
        *,
        -- Rounding keeps noise in the last bits from breaking a tie.
        row_number() OVER (
            ORDER BY abs(robust_slope)::FLOAT DESC, round(abs(slope) / standard_error, 7) DESC, word
        ) AS place
    FROM query_table(slopes)
    WHERE
        CASE direction
            WHEN 'both' THEN TRUE
            WHEN 'rising' THEN slope > 0
            WHEN 'falling' THEN slope < 0
            ELSE error(concat('A direction cannot be ', direction, '. Choose both, rising or falling.'))
        END
),

_kept_trends AS (
    SELECT *
    FROM _placed_trends
    ORDER BY robust_slope = 0, row_number() OVER (PARTITION BY slope > 0 ORDER BY place), place
    LIMIT row_limit(top_n, 0)
)

SELECT word AS item, freq, docs, slope, robust_slope, kept.per, witnesses, robust_slope <> 0 AS supported
FROM _kept_trends AS kept
QUALIFY _is_shown(robust_slope <> 0, 'robust_slope', top_n)
ORDER BY place;
