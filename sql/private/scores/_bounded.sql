-- Possible counts (n12, n1, n2, n, witnesses) with each bounded measure.
CREATE OR REPLACE MACRO _bounded(counts, confidence) AS TABLE
WITH _counts_with_mi AS (
    SELECT * FROM _with_mi(counts, confidence)
)

SELECT * FROM _with_bounds('_counts_with_mi', counts, confidence);
