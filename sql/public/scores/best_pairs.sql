-- The best rows of scored pairs, in order, with every measure. With no argument it is the ranking of the command `top`.
-- The `measure` is robust_mi, or conservative_mi for counts that came without documents, and a robust measure's ties
-- fall to the conservative one. `supported` is false for a pair that may be no commoner than chance. A ranking by a
-- robust measure that has a limit leaves those out, unless it has no others. Pairs from text are listed only if both
-- are words, unless `words_only` is false. NULL stands for the defaults: the ranking's `confidence` of 0.99, a `top_n`
-- of 40 (0 for all), and no minimums.
-- Example: FROM best_pairs(top_n := 20)
CREATE OR REPLACE MACRO best_pairs(
    scores := 'collocations', measure := NULL, confidence := NULL, top_n := NULL, min_count := NULL, min_docs := NULL,
    words_only := NULL, stop_words := []
) AS TABLE
-- Where there are `witnesses` already, these get another name.
WITH _given_scores AS NOT MATERIALIZED (SELECT * FROM (SELECT *, docs AS witnesses FROM query_table(scores))),

_candidates AS (
    SELECT *
    FROM _eligible_pairs(
        '_given_scores', min_count, min_docs, coalesce(words_only::BOOLEAN, _has_column(scores, ['witnesses'])),
        stop_words
    )
),

_leaders AS MATERIALIZED (SELECT * FROM _leading_pairs('_candidates', measure, top_n))

SELECT *
FROM _as_ranking('_leaders', measure, coalesce(confidence::DOUBLE, 0.99), top_n)
ANTI JOIN (
    SELECT TRUE AS refused
    FROM (SELECT * FROM _leaders ORDER BY conservative_mi DESC LIMIT 1)
    WHERE NOT _applies(
        CASE
            WHEN abs(conservative_mi - conservative_mi(n12, n1, n2, n, coalesce(confidence::DOUBLE, 0.99))) > 1e-5
                THEN 'The ranking was made at another confidence. Give best_pairs the same.'
        END
    )
) ON TRUE;
