-- How the best pairs change with the confidence.
-- Parameters: source (tokens), top_n (20).
WITH pairs AS NOT MATERIALIZED (
    SELECT w1, w2, n12, n1, n2, n, pmi, conservative_mi
    FROM collocations(coalesce(getvariable('source')::VARCHAR, 'tokens'))
),

usual_best AS (
    SELECT * FROM pairs ORDER BY conservative_mi DESC LIMIT row_limit(getvariable('top_n'), 20)
),

-- A bound falls as the confidence rises, and is never above PMI. So no other pair can be among the best.
contenders AS (
    SELECT w1, w2, n12, n1, n2, n
    FROM pairs
    WHERE pmi >= (SELECT min(conservative_mi(best.n12, best.n1, best.n2, best.n, 0.9999)) FROM usual_best AS best)
),

bounds AS (
    SELECT *, conservative_mi(n12, n1, n2, n, confidence) AS bound
    FROM (SELECT DISTINCT n12, n1, n2, n FROM contenders), unnest([0.5, 0.9, 0.99, 0.9999]) AS levels (confidence)
),

ranked AS (
    SELECT
        confidence,
        w1 || ' ' || w2 || ' (' || n12 || ')' AS pair,
        row_number() OVER (PARTITION BY confidence ORDER BY bound DESC, w1, w2) AS rank
    FROM contenders
    INNER JOIN bounds USING (n12, n1, n2, n)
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
