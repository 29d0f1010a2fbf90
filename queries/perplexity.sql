-- The perplexity of language models on text that they were not trained on.
-- Parameters: model (both interpolated and katz; or one of them, or kneser_ney), ngram (3), train (odd_sentences),
-- test (even_sentences).
WITH chosen AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'interpolated'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('train')::VARCHAR, 'odd_sentences')
    )
),

katz AS (
    SELECT * FROM katz_model(
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('train')::VARCHAR, 'odd_sentences')
    )
)

SELECT coalesce(getvariable('model')::VARCHAR, 'interpolated') AS model, *
FROM perplexity('chosen', coalesce(getvariable('test')::VARCHAR, 'even_sentences'))
UNION ALL
SELECT 'katz' AS model, *
FROM perplexity('katz', coalesce(getvariable('test')::VARCHAR, 'even_sentences'))
WHERE getvariable('model') IS NULL
ORDER BY model;
