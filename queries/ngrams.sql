-- The most frequent n-grams.
-- Parameters: ngram (3), source (tokens), top_n (40).
SELECT array_to_string(words, ' ') AS phrase, freq, docs
FROM ngram_counts(
    coalesce(getvariable('ngram')::INTEGER, 3),
    coalesce(getvariable('source')::VARCHAR, 'tokens')
)
ORDER BY freq DESC, phrase
LIMIT coalesce(getvariable('top_n')::BIGINT, 40);
