-- One row per adjacent pair of the corpus: w1, w2, n12, docs, witnesses.
CREATE OR REPLACE VIEW bigram_counts AS
SELECT w1, w2, n12, docs, witnesses FROM _pairs;
