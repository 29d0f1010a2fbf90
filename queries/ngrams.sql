-- The most frequent n-grams.
-- Parameters: ngram (3), source (tokens), top_n (40), words_only (true).
SELECT phrase, freq, docs
FROM best_ngrams(
    coalesce(getvariable('ngram')::INTEGER, 3),
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('top_n')::BIGINT, 40),
    coalesce(getvariable('words_only')::BOOLEAN, TRUE)
);
