-- The likeliest words after a context.
-- Parameters: context (a sentence's start), model (kneser_ney, or katz or interpolated), ngram (3), source (tokens),
-- top_n (10).
WITH model AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'kneser_ney'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        history := coalesce(getvariable('context')::VARCHAR, '')
    )
)

SELECT word, p
FROM next_words('model', coalesce(getvariable('context')::VARCHAR, ''))
ORDER BY p::FLOAT DESC, word = '<unk>', word
LIMIT row_limit(getvariable('top_n'), 10);
