-- Judges the measures on Krenn's German PP-verb pairs, from a table that already has their counts.
-- Parameters: file, a TSV with the columns l1, l2, b.TP, f, f1, f2 and N.
WITH labelled AS (
    SELECT l1 AS w1, l2 AS w2, f AS n12, f1 AS n1, f2 AS n2, n, "b.TP"::BOOLEAN AS is_true
    FROM read_csv(getvariable('file'))
),

scored AS (
    SELECT * EXCLUDE (is_true) FROM score_counts('labelled')
),

gold AS (
    SELECT w1, w2 FROM labelled WHERE is_true
)

SELECT * FROM evaluate('scored', 'gold', 500) ORDER BY average_precision DESC;
