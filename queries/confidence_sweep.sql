-- How the best pairs change with the confidence.
-- Parameters: source (tokens), top_n (20).
WITH scored AS (
    SELECT 0.5 AS confidence, w1, w2, n12, conservative_mi
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'), 0.5)
    UNION ALL
    SELECT 0.9 AS confidence, w1, w2, n12, conservative_mi
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'), 0.9)
    UNION ALL
    SELECT 0.99 AS confidence, w1, w2, n12, conservative_mi
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'), 0.99)
    UNION ALL
    SELECT 0.9999 AS confidence, w1, w2, n12, conservative_mi
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'), 0.9999)
),

ranked AS (
    SELECT
        confidence,
        w1 || ' ' || w2 || ' (' || n12 || ')' AS pair,
        row_number() OVER (PARTITION BY confidence ORDER BY conservative_mi DESC, w1, w2) AS rank
    FROM scored
    QUALIFY rank <= coalesce(row_limit(getvariable('top_n'), 20), rank)
)

SELECT
    rank,
    max(pair) FILTER (WHERE confidence = 0.5) AS at_50,
    max(pair) FILTER (WHERE confidence = 0.9) AS at_90,
    max(pair) FILTER (WHERE confidence = 0.99) AS at_99,
    max(pair) FILTER (WHERE confidence = 0.9999) AS at_99_99
FROM ranked
GROUP BY rank
ORDER BY rank;
