-- The perplexity of a language model on text that it was not trained on.
-- Parameters: model (kneser_ney, or katz or interpolated), ngram (3), train (odd_sentences), test (even_sentences).
WITH chosen AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'kneser_ney'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('train')::VARCHAR, 'odd_sentences')
    )
)

SELECT coalesce(getvariable('model')::VARCHAR, 'kneser_ney') AS model, *
FROM perplexity('chosen', coalesce(getvariable('test')::VARCHAR, 'even_sentences'));
