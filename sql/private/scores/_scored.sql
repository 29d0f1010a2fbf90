-- Possible counts (n12, n1, n2, n, witnesses) with `expected` and each measure.
CREATE OR REPLACE MACRO _scored(counts, confidence) AS TABLE
WITH _counts_with_bounds AS (
    SELECT * FROM _bounded(counts, confidence)
)

SELECT * FROM _with_measures('_counts_with_bounds');
