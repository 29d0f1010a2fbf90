-- One row per adjacent pair of the corpus: w1, w2, n12, n1, n2, n, docs, expected, and each measure at 0.99.
CREATE OR REPLACE VIEW collocations AS
SELECT * FROM _with_measures('_pairs');
