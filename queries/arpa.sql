-- A language model in ARPA format. Write it with -o FILE.arpa.
-- Parameters: model (katz, or interpolated), ngram (3), source (tokens).
WITH model AS MATERIALIZED (
    SELECT * FROM interpolated_model(
        coalesce(getvariable('ngram')::INTEGER, 3), coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
    WHERE coalesce(getvariable('model')::VARCHAR, 'katz') = 'interpolated'
    UNION ALL
    SELECT * FROM katz_model(
        coalesce(getvariable('ngram')::INTEGER, 3), coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
    WHERE CASE coalesce(getvariable('model')::VARCHAR, 'katz')
        WHEN 'katz' THEN TRUE WHEN 'interpolated' THEN FALSE ELSE error('Set model to katz or interpolated.')
    END
)

SELECT line FROM arpa('model');
