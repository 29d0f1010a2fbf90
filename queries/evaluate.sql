-- How well each measure finds a list of true pairs.
-- Parameters: gold, a table with the columns w1 and w2; source (tokens), confidence (0.99), min_count (1), top_n (100),
-- words_only (true).
WITH judged AS (
    SELECT *
    FROM collocations(
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99),
        top_n := 0,
        min_count := coalesce(getvariable('min_count')::BIGINT, 1),
        words_only := coalesce(getvariable('words_only')::BOOLEAN, TRUE)
    )
)

SELECT *
FROM evaluate(
    'judged',
    if(
        getvariable('gold') IS NULL,
        error('Set the parameter gold to a table of true pairs.'),
        getvariable('gold')::VARCHAR
    ),
    coalesce(getvariable('top_n')::BIGINT, 100)
);
