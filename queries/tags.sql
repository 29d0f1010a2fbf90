-- The part-of-speech tags and dependency relations in use, with their most frequent word.
-- Parameters: source (tokens).
SELECT kind, tag, count(*) AS freq, mode(word ORDER BY word) AS example
FROM (
    SELECT word, unnest(['pos', 'deprel']) AS kind, unnest([pos, deprel]) AS tag
    FROM query_table(coalesce(getvariable('source')::VARCHAR, 'tokens'))
)
WHERE tag IS NOT NULL
GROUP BY kind, tag
ORDER BY kind DESC, freq DESC, tag ASC;
