-- One row per adjacent pair of the corpus: w1, w2, n12, n1, n2, n, docs, expected, and each measure at 0.99.
CREATE OR REPLACE VIEW collocations AS
WITH _at_default_confidence AS (
    SELECT * FROM _default_scores()
),

_measured_ids AS (
    SELECT * FROM _with_measures('_at_default_confidence', 0.99)
)

SELECT * FROM _spelled_pairs('_measured_ids');
