-- The best heads (w1) and dependents (w2) in a relation.
-- Parameters: relation (obj), source (tokens), confidence (0.99), min_count (1), min_docs (1), top_n (40).
SELECT w1, w2, n12, n1, n2, n, docs, conservative_mi
FROM dependency_collocations(
    coalesce(getvariable('relation')::VARCHAR, 'obj'),
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('confidence')::DOUBLE, 0.99)
)
WHERE
    n12 >= coalesce(getvariable('min_count')::BIGINT, 1)
    AND coalesce(docs, 1) >= coalesce(getvariable('min_docs')::BIGINT, 1)
ORDER BY conservative_mi DESC, w1, w2
LIMIT coalesce(getvariable('top_n')::BIGINT, 40);
