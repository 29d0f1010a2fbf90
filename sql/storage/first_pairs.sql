-- The pairs of a corpus that was empty, in the order of order_pairs. They are sorted as ids, which is cheaper.
CREATE TEMP TABLE _pairs_to_store AS
WITH _ordered_ids AS (
    SELECT id1, id2, n12, n1, n2, $n::BIGINT AS n, docs FROM _pair_changes ORDER BY n12 DESC, docs DESC, n2 ASC, n1 ASC
)

SELECT * FROM _spelled_pairs('_ordered_ids', '_words');
