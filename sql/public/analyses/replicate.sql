-- How well each measure's best adjacent pairs hold up in other text. The first, third, ... witnesses of the source are
-- ranked, and the rest are the check. One row per measure: measure; pairs, which is `top_n` (0 for all) unless fewer
-- have a finite score; recurs, the share of them seen in the check; and for a bound on PMI, holds, the share whose PMI
-- there reaches it. Both are means over every order of tied pairs. `names` may be 'hide' or 'only'.
CREATE OR REPLACE MACRO replicate(
    source := 'tokens', confidence := 0.99, top_n := 500, min_count := 1, words_only := TRUE, names := NULL
) AS TABLE
WITH _ids_to_halve AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_halves AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY starts, doc_id) AS witness
    FROM _witnesses('_ids_to_halve')
    QUALIFY _applies(CASE WHEN count(*) OVER () < 2 THEN 'Replication needs two documents or passages.' END)
),

_dealt AS NOT MATERIALIZED (
    SELECT TRUE AS doc_is_witness, token.* REPLACE (witness AS doc_id)
    FROM _with_passages(source, '_halves') AS token
    INNER JOIN _halves ON token.doc_id IS NOT DISTINCT FROM _halves.doc_id AND token._passage = _halves.passage
),

_ranked_half AS NOT MATERIALIZED (SELECT * FROM _dealt WHERE doc_id % 2 = 1),

_checking_half AS NOT MATERIALIZED (SELECT * FROM _dealt WHERE doc_id % 2 = 0),

_named_pairs AS (
    SELECT word FROM names('_ranked_half', 2) WHERE _wants_names(names) IS NOT NULL
),

_checked AS MATERIALIZED (
    SELECT
        again.pmi AS _pmi_again,
        ranked.conservative_mi AS _mi_tie,
        ranked.conservative_log_dice AS _log_dice_tie,
        ranked.* EXCLUDE (w1, w2, n1, n2, n, docs, witnesses, expected) REPLACE (ranked.n12::DOUBLE AS n12)
    FROM collocations('_ranked_half', confidence) AS ranked
    LEFT JOIN collocations('_checking_half', confidence) AS again USING (w1, w2)
    WHERE
        ranked.n12 >= min_count AND (NOT words_only OR (is_word(w1) AND is_word(w2)))
        AND coalesce(_wants_names(names) = (w1 || ' ' || w2 IN (SELECT named.word FROM _named_pairs AS named)), TRUE)
),

_scores AS NOT MATERIALIZED (
    SELECT *
    FROM _checked UNPIVOT (score FOR measure IN (COLUMNS(* EXCLUDE (_pmi_again, _mi_tie, _log_dice_tie))))
    WHERE score > '-infinity'::DOUBLE
),

-- Only to spare the sort below the pairs that cannot be listed.
_cuts AS (
    SELECT measure, list_min(max(score, least(row_limit(top_n, 500), 100000))) - 1e-8 AS lowest
    FROM _scores
    WHERE row_limit(top_n, 500) <= 100000
    GROUP BY measure
),

_tied AS (
    SELECT
        measure,
        round(score, 9) AS rounded,
        round(_tie_score(measure, _mi_tie, _log_dice_tie), 9) AS tie_score,
        count(*) AS tied,
        count(_pmi_again) / tied AS recurring,
        count(*) FILTER (WHERE _pmi_again >= score) / tied AS holding
    FROM _scores
    LEFT JOIN _cuts USING (measure)
    WHERE (score >= lowest) IS NOT FALSE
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
