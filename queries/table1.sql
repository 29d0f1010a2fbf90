-- Johnson's Table 1: the best pairs by G² beside the best by conservative MI.
-- Parameters: source (tokens), confidence (0.99), top_n (40).
WITH scored AS MATERIALIZED (
    SELECT w1, w2, n12, log_likelihood, conservative_mi
    FROM collocations(
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99)
    )
),

by_g2 AS (
    SELECT *, row_number() OVER (ORDER BY log_likelihood DESC, w1, w2) AS rank
    FROM (SELECT * FROM scored ORDER BY log_likelihood DESC, w1, w2 LIMIT row_limit(getvariable('top_n')))
),

by_mi AS (
    SELECT *, row_number() OVER (ORDER BY conservative_mi DESC, w1, w2) AS rank
    FROM (SELECT * FROM scored ORDER BY conservative_mi DESC, w1, w2 LIMIT row_limit(getvariable('top_n')))
)

SELECT
    rank,
    by_g2.w1 || ' ' || by_g2.w2 AS g2_pair,
    by_g2.n12 AS g2_n12,
    by_g2.log_likelihood,
    by_mi.w1 || ' ' || by_mi.w2 AS mi_pair,
    by_mi.n12 AS mi_n12,
    by_mi.conservative_mi
FROM by_g2
INNER JOIN by_mi USING (rank)
ORDER BY rank;
