-- A language model in ARPA format. Write it with -o FILE.arpa.
-- Parameters: model (kneser_ney, or katz or interpolated), ngram (3), source (tokens),
-- unit (what the source's words are, for the file to say: word, lower for lower_ids, or the subset's --unit).
WITH model AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'kneser_ney'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
)

SELECT line
FROM arpa(
    'model',
    CASE lower(getvariable('source')::VARCHAR)
        WHEN 'lower_ids' THEN 'lower'
        WHEN 'word_ids' THEN 'word'
        ELSE coalesce(getvariable('unit')::VARCHAR, 'word')
    END
);
