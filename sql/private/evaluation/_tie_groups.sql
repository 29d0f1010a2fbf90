-- One row per measure and distinct score: how many pairs tie there (tied), how many of those are true (hits),
-- and the same for all the pairs that rank higher. Pairs without a score rank last.
-- The order of neighbours that are all false changes no figure, so a narrow band of scores without a hit is one tie.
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

_alike_scores AS MATERIALIZED (SELECT *, count(*) AS _pairs FROM _labelled GROUP BY ALL),

_measured AS NOT MATERIALIZED (
    -- Rounding keeps noise in the last bits from breaking a tie.
    SELECT *, round(score, 9) AS rounded, floor(5000 * asinh(rounded)) AS band
    FROM _alike_scores
    UNPIVOT INCLUDE NULLS (score FOR measure IN (COLUMNS(* EXCLUDE (_is_true, _mi_tie, _log_dice_tie, _pairs))))
),

_true_bands AS (SELECT DISTINCT measure, band, TRUE AS has_hits FROM _measured WHERE _is_true),

_tied AS (
    SELECT
        pair.measure,
        pair.band,
        CASE WHEN has_hits THEN rounded END AS own_score,
        CASE WHEN has_hits THEN round(_tie_score(pair.measure, _mi_tie, _log_dice_tie), 9) END AS tie_score,
        sum(_pairs)::BIGINT AS tied,
        sum(if(_is_true, _pairs, 0))::BIGINT AS hits
    FROM _streamed('_measured') AS pair
    LEFT JOIN _true_bands ON pair.measure = _true_bands.measure AND pair.band IS NOT DISTINCT FROM _true_bands.band
    GROUP BY ALL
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
WINDOW best_first AS (PARTITION BY measure ORDER BY band DESC NULLS LAST, own_score DESC, tie_score DESC NULLS LAST)
QUALIFY
    count(band) OVER (PARTITION BY measure) > 0
    AND _applies(
        CASE WHEN true_pairs = 0 THEN 'No true pair is among the candidates. Check their case and spelling.' END
    );
