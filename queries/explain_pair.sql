-- One pair's counts, both its intervals, and each score.
-- Parameters: w1 and w2 (the best pair), source (tokens), confidence (0.99).
WITH chosen AS MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, docs, witnesses
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'))
    WHERE
        w1 = coalesce(nfc_normalize(getvariable('w1')::VARCHAR), w1)
        AND w2 = coalesce(nfc_normalize(getvariable('w2')::VARCHAR), w2)
    ORDER BY is_word(w1) AND is_word(w2) DESC, robust_mi DESC, conservative_mi DESC, w1, w2
    LIMIT 1
),

explained AS (
    SELECT
        w1,
        w2,
        COLUMNS(lambda name: name NOT IN ('w1', 'w2', 'robust_mi', 'robust_log_dice', 'witnesses'))::DOUBLE,
        theta_lower(n12, n2, coalesce(getvariable('confidence')::DOUBLE, 0.99)) AS p_w1_given_w2_lower,
        n12 / n2 AS p_w1_given_w2,
        theta_upper(n12, n2, coalesce(getvariable('confidence')::DOUBLE, 0.99)) AS p_w1_given_w2_upper,
        theta_lower(n1, n, coalesce(getvariable('confidence')::DOUBLE, 0.99)) AS p_w1_lower,
        n1 / n AS p_w1,
        theta_upper(n1, n, coalesce(getvariable('confidence')::DOUBLE, 0.99)) AS p_w1_upper,
        robust_mi,
        robust_log_dice,
        witnesses::DOUBLE AS witnesses
    FROM score_counts('chosen', coalesce(getvariable('confidence')::DOUBLE, 0.99))
)

SELECT w1, w2, quantity, value
FROM explained UNPIVOT INCLUDE NULLS (value FOR quantity IN (COLUMNS(* EXCLUDE (w1, w2))));
