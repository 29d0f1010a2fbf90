-- One row per adjacent pair of the corpus: w1, w2, n12, n1, n2, n, docs, expected, each measure at 0.99, and
-- witnesses.
-- Example: SELECT w1, w2, n12, robust_mi FROM collocations ORDER BY robust_mi DESC LIMIT 20
CREATE OR REPLACE VIEW collocations AS
SELECT * EXCLUDE (witnesses), witnesses FROM _with_measures('_pairs')
WHERE NOT EXISTS (SELECT * FROM _mixed_languages('tokens'));
