-- The frequent words that are least evenly spread, by Gries's DP.
-- Parameters: source (tokens), min_count (20), top_n (40).
SELECT word, freq, docs, dp
FROM dispersion(coalesce(getvariable('source')::VARCHAR, 'tokens'), coalesce(getvariable('min_count')::BIGINT, 20))
ORDER BY round(dp, 12) DESC, word
LIMIT row_limit(getvariable('top_n'));
