-- Simple Good-Turing estimates for the lowest counts.
-- Parameters: ngram (2), source (tokens), max_r (10).
WITH counts AS (
    SELECT * FROM freq_of_freq(
        coalesce(getvariable('ngram')::INTEGER, 2),
        coalesce(getvariable('source')::VARCHAR, 'tokens')
    )
)

SELECT r, n_r, r_star, p, mass, uses_line
FROM simple_good_turing('counts')
WHERE r <= coalesce(getvariable('max_r')::BIGINT, 10)
ORDER BY r;
