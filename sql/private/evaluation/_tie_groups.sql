-- One row per measure and distinct score: how many pairs tie there (tied), how many of those are true (hits),
-- and the same for all the pairs that rank higher. Pairs without a score rank last.
CREATE OR REPLACE MACRO _tie_groups(scores, gold) AS TABLE
WITH _labelled AS (
    SELECT
        truth.w1 IS NOT NULL AS _is_true,
        coalesce(*COLUMNS('^(conservative_mi|_no_score)$'))::DOUBLE AS _mi_tie,
        coalesce(*COLUMNS('^(conservative_log_dice|_no_score)$'))::DOUBLE AS _log_dice_tie,
        try_cast(COLUMNS(
            lambda name: lower(name) NOT IN (
                'w1', 'w2', 'n1', 'n2', 'n', 'docs', 'witnesses', 'supported', 'expected', '_no_score'
            )
        ) AS DOUBLE)
    FROM (SELECT *, NULL AS _no_score FROM query_table(scores)) AS candidate
    LEFT JOIN (SELECT DISTINCT w1, w2 FROM query_table(gold)) AS truth USING (w1, w2)
),

_tied AS (
    -- Rounding keeps noise in the last bits from breaking a tie.
    SELECT
        measure,
        round(score, 9) AS rounded,
        round(_tie_score(measure, _mi_tie, _log_dice_tie), 9) AS tie_score,
        count(*) AS tied,
        count_if(_is_true)::BIGINT AS hits
    FROM _labelled UNPIVOT INCLUDE NULLS (score FOR measure IN (COLUMNS(* EXCLUDE (_is_true, _mi_tie, _log_dice_tie))))
    GROUP BY measure, rounded, tie_score
)

SELECT
    measure,
    tied,
    hits,
    (sum(tied) OVER best_first - tied)::BIGINT AS higher,
    (sum(hits) OVER best_first - hits)::BIGINT AS higher_hits,
    sum(tied) OVER (PARTITION BY measure)::BIGINT AS candidates,
    sum(hits) OVER (PARTITION BY measure)::BIGINT AS true_pairs
FROM _tied
WINDOW best_first AS (PARTITION BY measure ORDER BY rounded DESC NULLS LAST, tie_score DESC NULLS LAST)
QUALIFY
    count(rounded) OVER (PARTITION BY measure) > 0
    AND _applies(
        CASE WHEN true_pairs = 0 THEN 'No true pair is among the candidates. Check their case and spelling.' END
    );
