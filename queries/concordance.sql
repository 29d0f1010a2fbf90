-- Each occurrence of a word or phrase in its context.
-- Parameters: phrase, source (tokens), width (8), near (a word that the context must have).
SELECT *
FROM concordance(
    getvariable('phrase')::VARCHAR,
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('width')::BIGINT, 8),
    getvariable('near')::VARCHAR
)
-- An argument that may raise an error is no constant, and would be worked out for each token.
UNION ALL BY NAME
SELECT error('Set the parameter phrase to a word or phrase.') AS node WHERE getvariable('phrase') IS NULL
ORDER BY position;
