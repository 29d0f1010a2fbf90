-- The text with its phrases merged into single tokens, for word2vec. Write it with -o FILE.txt.
-- Parameters: source (tokens), confidence (0.99), min_count (3, and once in two million tokens),
-- by (robust_mi; or conservative_mi), min_score (6 bits), separator (_).
WITH chosen AS (
    SELECT words
    FROM phrase_model(
        coalesce(getvariable('source')::VARCHAR, 'tokens'),
        coalesce(getvariable('confidence')::DOUBLE, 0.99),
        4,
        getvariable('min_count')::BIGINT,
        coalesce(getvariable('by')::VARCHAR, 'robust_mi'),
        coalesce(getvariable('min_score')::DOUBLE, 6)
    )
),

merged AS (
    SELECT * FROM merge_phrases('chosen', coalesce(getvariable('source')::VARCHAR, 'tokens'))
)

SELECT line FROM sentence_lines('merged', coalesce(getvariable('separator')::VARCHAR, '_'));
