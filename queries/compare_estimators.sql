-- Church and Gale's table: each estimator's r* beside the count in held-out text.
-- Parameters: source (tokens), ngram (2), max_r (9).
SELECT *
FROM compare_estimators(
    coalesce(getvariable('source')::VARCHAR, 'tokens'),
    coalesce(getvariable('ngram')::INTEGER, 2),
    coalesce(getvariable('max_r')::BIGINT, 9)
);
