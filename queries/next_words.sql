-- The likeliest words after a context.
-- `run` cuts and folds the context as the corpus is. In the shell, write its tokens with spaces between them.
-- Parameters: context (a sentence's start), model (katz, or kneser_ney or interpolated), ngram (3), source (tokens),
-- top_n (10).
WITH model AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'katz'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
)

SELECT word, p
FROM next_words('model', coalesce(getvariable('context')::VARCHAR, ''))
ORDER BY p::FLOAT DESC, word = '<unk>', word
LIMIT row_limit(getvariable('top_n'), 10);
