-- One row per measure and list length n up to `max_n` (0 for all): measure, n, precision, recall. See `evaluate`.
-- Example: WITH gold (w1, w2) AS (VALUES ('same', 'time'), ('of', 'the'))
--     FROM precision_curves('collocations', 'gold', 10)
CREATE OR REPLACE MACRO precision_curves(scores, gold, max_n := 2000) AS TABLE
SELECT
    measure,
    n,
    _expected_hits(n, tied, hits, higher, higher_hits) / n AS precision,
    _expected_hits(n, tied, hits, higher, higher_hits) / true_pairs AS recall
FROM (
    SELECT *, unnest(range(higher + 1, least(higher + tied, row_limit(max_n, 2000)) + 1)) AS n
    FROM _tie_groups(scores, gold)
)
ORDER BY measure, n;
