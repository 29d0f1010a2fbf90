-- How well each measure's best adjacent pairs hold up in other text. The first, third, ... witnesses of the source are
-- ranked, and the rest are the check. One row per measure: measure; pairs, which is `top_n` (0 for all) unless fewer
-- have a finite score; recurs, the share of them seen in the check; and for a bound on PMI, holds, the share whose PMI
-- there reaches it. Both are means over every order of tied pairs. `names` may be 'hide' or 'only'.
-- Example: FROM replicate(top_n := 20)
CREATE OR REPLACE MACRO replicate(
    source := 'tokens', confidence := 0.99, top_n := 500, min_count := 1, words_only := TRUE, names := NULL
) AS TABLE
WITH _checked AS MATERIALIZED (SELECT * FROM _halved_pairs(source, min_count, words_only, names)),

-- Pairs with the same counts have the same scores.
_alike_pairs AS MATERIALIZED (SELECT DISTINCT n12, n1, n2, n, witnesses FROM _checked),

_scored_alike AS MATERIALIZED (
    SELECT
        { 'n12': n12, 'n1': n1, 'n2': n2, 'witnesses': witnesses } AS _counts,
        conservative_mi AS _mi_tie,
        conservative_log_dice AS _log_dice_tie,
        * EXCLUDE (n1, n2, n, witnesses, expected) REPLACE (n12::DOUBLE AS n12)
    FROM _scored('_alike_pairs', confidence)
),

-- Only to spare the steps below the pairs that cannot be listed.
_cuts AS (
    UNPIVOT (
        SELECT list_min(max(COLUMNS('^[^_]'), least(row_limit(top_n, 500), 100000))) - 1e-8
        FROM _scored_alike
        WHERE row_limit(top_n, 500) <= 100000
    ) ON COLUMNS(*) INTO NAME measure VALUE lowest
),

_scores AS MATERIALIZED (
    SELECT *
    FROM _scored_alike UNPIVOT (score FOR measure IN (COLUMNS('^[^_]')))
    LEFT JOIN _cuts USING (measure)
    WHERE score > '-infinity'::DOUBLE AND (score >= lowest) IS NOT FALSE
),

_tied AS (
    SELECT
        measure,
        round(score, 9) AS rounded,
        round(_tie_score(measure, _mi_tie, _log_dice_tie), 9) AS tie_score,
        count(*) AS tied,
        count(pmi_again) / tied AS recurring,
        count(*) FILTER (WHERE pmi_again >= score) / tied AS holding
    FROM _checked
    INNER JOIN _scores
        ON n12 = _counts.n12 AND n1 = _counts.n1 AND n2 = _counts.n2 AND witnesses = _counts.witnesses
    GROUP BY measure, rounded, tie_score
),

_listed AS (
    SELECT *, greatest(least(tied, row_limit(top_n, 500) - (sum(tied) OVER best_first - tied)), 0) AS listed
    FROM _tied
    WINDOW best_first AS (PARTITION BY measure ORDER BY rounded DESC, tie_score DESC)
)

SELECT
    measure,
    sum(listed)::BIGINT AS pairs,
    sum(listed * recurring) / pairs AS recurs,
    CASE
        WHEN measure IN ('conservative_mi', 'conservative_mi_reverse', 'robust_mi') THEN sum(listed * holding) / pairs
    END AS holds
FROM _listed
GROUP BY measure
ORDER BY round(holds, 12) DESC NULLS LAST, round(recurs, 12) DESC, measure;
