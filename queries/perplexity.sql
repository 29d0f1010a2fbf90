-- The perplexity of both language models on text that they were not trained on.
-- Parameters: ngram (3), train (odd_sentences), test (even_sentences).
WITH interpolated AS (
    SELECT * FROM interpolated_model(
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

SELECT 'interpolated' AS model, *
FROM perplexity('interpolated', coalesce(getvariable('test')::VARCHAR, 'even_sentences'))
UNION ALL
SELECT 'katz' AS model, *
FROM perplexity('katz', coalesce(getvariable('test')::VARCHAR, 'even_sentences'))
ORDER BY model;
