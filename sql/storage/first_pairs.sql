-- The pairs of a corpus that was empty, in the order of order_pairs. They are sorted as ids, which is cheaper.
-- A stream is read on one thread, and so is the rest of its statement.
CREATE TEMP TABLE _first_pairs AS SELECT id1, id2, n12, n1, n2, $n::BIGINT AS n, docs FROM _pair_changes;

CREATE OR REPLACE TEMP TABLE _first_pairs AS SELECT * FROM _first_pairs ORDER BY n12 DESC, docs DESC, n2 ASC, n1 ASC;

CREATE TEMP TABLE _pairs_to_store AS SELECT * FROM _spelled_pairs('_first_pairs', '_words');

DROP TABLE _first_pairs;
