-- Johnson's two bounds on PMI, eq. 8 and eq. 9, with the rank that each gives.
-- Parameters: source (tokens), confidence (0.99), top_n (40).
SELECT
    w1,
    w2,
    n12,
    conservative_mi,
    conservative_mi_reverse,
    conservative_mi - conservative_mi_reverse AS difference,
    rank() OVER (ORDER BY conservative_mi DESC) AS eq8_rank,
    rank() OVER (ORDER BY conservative_mi_reverse DESC) AS eq9_rank
FROM collocations(
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('confidence')::DOUBLE, 0.99)
)
ORDER BY conservative_mi DESC, w1, w2
LIMIT row_limit(getvariable('top_n'));
