-- The probability of a phrase, seen or not.
-- Parameters: phrase, method (simple_good_turing), source (tokens).
SELECT *
FROM ngram_probability(
    coalesce(getvariable('phrase')::VARCHAR, error('Set the parameter phrase to an n-gram.')),
    coalesce(getvariable('method')::VARCHAR, 'simple_good_turing'),
    coalesce(getvariable('source')::VARCHAR, 'tokens')
);
