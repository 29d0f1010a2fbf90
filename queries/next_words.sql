-- The likeliest words after a context.
-- Parameters: context (a sentence's start), model (katz, or interpolated), ngram (3), source (tokens), top_n (10).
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

SELECT word, p
FROM next_words('model', coalesce(getvariable('context')::VARCHAR, ''))
ORDER BY p::FLOAT DESC, word = '<unk>', word
LIMIT row_limit(getvariable('top_n'), 10);
