-- One row per measure and distinct score: how many pairs tie there (tied), how many of those are true (hits),
-- and the same for all the pairs that rank higher. Pairs without a score rank last.
CREATE OR REPLACE MACRO _tie_groups(scores, gold) AS TABLE
WITH _labelled AS (
    SELECT
        truth.w1 IS NOT NULL AS _is_true,
        try_cast(COLUMNS(
            lambda name: lower(name) NOT IN ('w1', 'w2', 'n1', 'n2', 'n', 'docs', 'expected')
        ) AS DOUBLE)
    FROM query_table(scores) AS candidate
    LEFT JOIN (SELECT DISTINCT w1, w2 FROM query_table(gold)) AS truth USING (w1, w2)
),

_tied AS (
    -- Rounding keeps noise in the last bits from breaking a tie.
    SELECT measure, round(score, 9) AS rounded, count(*) AS tied, count_if(_is_true)::BIGINT AS hits
    FROM _labelled UNPIVOT INCLUDE NULLS (score FOR measure IN (COLUMNS(* EXCLUDE (_is_true))))
    GROUP BY measure, rounded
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
WINDOW best_first AS (PARTITION BY measure ORDER BY rounded DESC NULLS LAST)
QUALIFY
    count(rounded) OVER (PARTITION BY measure) > 0
    AND _applies(
        CASE WHEN true_pairs = 0 THEN 'No true pair is among the candidates. Check their case and spelling.' END
    );
