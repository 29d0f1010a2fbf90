-- Each occurrence of a word or phrase in its context.
-- Parameters: phrase, source (tokens), width (8).
SELECT *
FROM concordance(
    coalesce(getvariable('phrase')::VARCHAR, error('Set the parameter phrase to a word or phrase.')),
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('width')::BIGINT, 8)
)
ORDER BY position;
