-- The file's counts of pairs.
CREATE OR REPLACE VIEW _unscored_pairs AS
SELECT w1, w2, n12, n1, n2, n, docs FROM _own_table('_pairs');
