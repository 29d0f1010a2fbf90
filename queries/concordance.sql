-- Each occurrence of a word or phrase in its context.
-- Parameters: phrase, source (tokens), width (8), near (a word that the context must have).
SELECT *
FROM concordance(
    if(
        getvariable('phrase') IS NULL,
        error('Set the parameter phrase to a word or phrase.'),
        getvariable('phrase')::VARCHAR
    ),
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('width')::BIGINT, 8),
    getvariable('near')::VARCHAR
)
ORDER BY position;
