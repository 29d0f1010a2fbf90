-- The best words near a word or phrase.
-- Parameters: node, before (5), after (5), source (tokens), confidence (0.99),
-- by (robust_mi), min_count (1), min_docs (1), top_n (40), words_only (true), names (show).
SELECT
    w1, w2, n12, n1, n2, n, docs,
    COLUMNS(lambda name: name IN ('conservative_mi', 'robust_mi', 'robust_log_dice', getvariable('by'))),
    node_log_dice, witnesses, supported
FROM collocates(
    getvariable('node')::VARCHAR,
    before := coalesce(getvariable('before')::BIGINT, 5),
    after := coalesce(getvariable('after')::BIGINT, 5),
    source := coalesce(getvariable('source')::VARCHAR, 'tokens'),
    confidence := coalesce(getvariable('confidence')::DOUBLE, 0.99),
    measure := getvariable('by')::VARCHAR,
    top_n := coalesce(getvariable('top_n')::BIGINT, 40),
    min_count := coalesce(getvariable('min_count')::BIGINT, 1),
    min_docs := coalesce(getvariable('min_docs')::BIGINT, 1),
    words_only := coalesce(getvariable('words_only')::BOOLEAN, TRUE),
    names := getvariable('names')::VARCHAR
)
-- An argument that may raise an error is no constant, and would be worked out for each token.
UNION ALL BY NAME
SELECT error('Set the parameter node to a word or phrase.') AS w1 WHERE getvariable('node') IS NULL;
