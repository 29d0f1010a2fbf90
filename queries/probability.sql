-- The probability of a phrase, seen or not.
-- Parameters: phrase, method (simple_good_turing), source (tokens).
SELECT *
FROM ngram_probability(
    if(
        getvariable('phrase') IS NULL,
        error('Set the parameter phrase to an n-gram.'),
        getvariable('phrase')::VARCHAR
    ),
    coalesce(getvariable('method')::VARCHAR, 'simple_good_turing'),
    coalesce(getvariable('source')::VARCHAR, 'tokens')
);
