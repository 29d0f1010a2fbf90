-- A language model in ARPA format. Write it with -o FILE.arpa.
-- To filter text, choose kneser_ney: the others take an unknown word for a likely one.
-- Parameters: model (katz, or kneser_ney or interpolated), ngram (3), source (tokens).
WITH model AS (
    SELECT * FROM language_model(
        coalesce(getvariable('model')::VARCHAR, 'katz'),
        coalesce(getvariable('ngram')::INTEGER, 3),
        coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
)

SELECT line FROM arpa('model');
