-- The file's counts of pairs, which have ids for words.
CREATE OR REPLACE VIEW _unscored_pairs AS
WITH _pairs_of_ids AS (
    SELECT id1, id2, n12, n1, n2, n, docs FROM _own_table('_pairs')
)

SELECT * FROM _spelled_pairs('_pairs_of_ids', '_words');
