-- The text with its phrases merged into single tokens, for word2vec. Write it with -o FILE.txt.
-- Parameters: source (tokens), confidence (0.99), min_count (5), min_score (6 bits), separator (_).
WITH chosen AS (
    SELECT words
    FROM phrases(
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99),
        2,
        4,
        coalesce(getvariable('min_count')::BIGINT, 5)
    )
    WHERE
        NOT fragment
        AND conservative_mi >= coalesce(getvariable('min_score')::DOUBLE, 6)
        AND list_bool_and(list_transform(words, lambda token: is_word(token)))
),

merged AS (
    SELECT * FROM merge_phrases('chosen', coalesce(getvariable('source')::VARCHAR, 'tokens'))
)

SELECT line FROM sentence_lines('merged', coalesce(getvariable('separator')::VARCHAR, '_'));
