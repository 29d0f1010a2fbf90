-- The best heads (w1) and dependents (w2) in a relation.
-- Parameters: relation (obj), source (tokens), confidence (0.99),
-- by (conservative_mi), min_count (1), min_docs (1), top_n (40).
WITH scored AS (
    SELECT * FROM dependency_collocations(
        coalesce(getvariable('relation')::VARCHAR, 'obj'),
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99)
    )
)

SELECT
    w1, w2, n12, n1, n2, n, docs,
    COLUMNS(lambda name: name IN ('conservative_mi', 'robust_mi', 'robust_log_dice', getvariable('by')))
FROM best_pairs(
    'scored', getvariable('by'), getvariable('confidence'),
    getvariable('top_n'), getvariable('min_count'), getvariable('min_docs')
);
