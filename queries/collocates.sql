-- The best words near a word or phrase.
-- Parameters: node, before (5), after (5), source (tokens), confidence (0.99),
-- by (conservative_mi), min_count (1), min_docs (1), top_n (40).
WITH scored AS (
    SELECT * FROM collocates(
        if(
            getvariable('node') IS NULL,
            error('Set the parameter node to a word or phrase.'),
            getvariable('node')::VARCHAR
        ),
        coalesce(getvariable('before')::BIGINT, 5),
        coalesce(getvariable('after')::BIGINT, 5),
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99)
    )
)

SELECT
    w1, w2, n12, n1, n2, n, docs,
    COLUMNS(lambda name: name IN ('conservative_mi', 'robust_mi', 'robust_log_dice', getvariable('by'))),
    node_log_dice
FROM best_pairs(
    'scored', getvariable('by'), getvariable('confidence'),
    getvariable('top_n'), getvariable('min_count'), getvariable('min_docs')
);
