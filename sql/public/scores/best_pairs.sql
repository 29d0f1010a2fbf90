-- The best rows of a ranking such as `collocations`, in order, with every measure. Only `measure` is computed for the
-- others, which is far faster than SELECT * if they are not stored. A robust measure's ties fall to the conservative
-- one. NULL stands for the defaults: conservative_mi, the ranking's `confidence` of 0.99, a `top_n` of 40 (0 for all),
-- and no minimums.
CREATE OR REPLACE MACRO best_pairs(
    scores := 'collocations', measure := NULL, confidence := NULL, top_n := NULL, min_count := NULL, min_docs := NULL
) AS TABLE
WITH _winners AS MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, COLUMNS(lambda name: name IN ('docs', 'node_log_dice')), conservative_mi, robust_mi
    FROM query_table(scores)
    WHERE
        (min_count IS NULL OR n12 >= min_count::BIGINT)
        AND (min_docs IS NULL OR coalesce(docs, 1) >= min_docs::BIGINT)
    ORDER BY
        COLUMNS(lambda name: name = _pair_measure(measure)) DESC NULLS LAST,
        COLUMNS(lambda name: name = _conservative_twin(_pair_measure(measure))) DESC NULLS LAST,
        w1,
        w2
    LIMIT row_limit(top_n)
),

_bounded_winners AS (
    SELECT * FROM _with_bounds('_winners', '_winners', coalesce(confidence::DOUBLE, 0.99))
)

SELECT *
FROM _with_measures('_bounded_winners')
WHERE
    (SELECT _can_rank(_pair_measure(measure), count(*), count(docs)) FROM _winners)
    AND (
        SELECT _applies(
            CASE
                WHEN abs(conservative_mi - conservative_mi(n12, n1, n2, n, coalesce(confidence::DOUBLE, 0.99))) > 1e-5
                    THEN 'The ranking was made at another confidence. Give best_pairs the same.'
            END
        )
        FROM (SELECT * FROM _winners ORDER BY conservative_mi DESC LIMIT 1)
    ) IS NOT FALSE
ORDER BY
    COLUMNS(lambda name: name = _pair_measure(measure)) DESC NULLS LAST,
    COLUMNS(lambda name: name = _conservative_twin(_pair_measure(measure))) DESC NULLS LAST,
    w1,
    w2;
