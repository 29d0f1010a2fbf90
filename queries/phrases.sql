-- The best 3- and 4-grams, by their weakest split.
-- Parameters: source (tokens), confidence (0.99), shortest (3), longest (4), min_count (2),
-- by (robust_mi), top_n (40), min_docs (1), words_only (true), names (show).
SELECT phrase, freq, docs, conservative_mi, weakest_split, robust_mi, robust_log_dice, witnesses, supported
FROM best_phrases(
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('confidence')::DOUBLE, 0.99),
    coalesce(getvariable('shortest')::INTEGER, 3),
    coalesce(getvariable('longest')::INTEGER, 4),
    coalesce(getvariable('min_count')::BIGINT, 2),
    getvariable('by')::VARCHAR,
    coalesce(getvariable('top_n')::BIGINT, 40),
    coalesce(getvariable('min_docs')::BIGINT, 1),
    words_only := coalesce(getvariable('words_only')::BOOLEAN, TRUE),
    names := getvariable('names')::VARCHAR
);
