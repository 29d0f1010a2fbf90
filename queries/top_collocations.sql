-- The best adjacent pairs.
-- Parameters: source (tokens), confidence (0.99),
-- by (robust_mi), min_count (1), min_docs (1), top_n (40), words_only (true), names (show).
SELECT
    w1, w2, n12, n1, n2, n, docs,
    COLUMNS(lambda name: name IN ('conservative_mi', 'robust_mi', 'robust_log_dice', getvariable('by'))),
    witnesses, supported
FROM collocations(
    source := coalesce(getvariable('source')::VARCHAR, 'tokens'),
    confidence := coalesce(getvariable('confidence')::DOUBLE, 0.99),
    measure := getvariable('by')::VARCHAR,
    top_n := coalesce(getvariable('top_n')::BIGINT, 40),
    min_count := coalesce(getvariable('min_count')::BIGINT, 1),
    min_docs := coalesce(getvariable('min_docs')::BIGINT, 1),
    words_only := coalesce(getvariable('words_only')::BOOLEAN, TRUE),
    names := getvariable('names')::VARCHAR
);
