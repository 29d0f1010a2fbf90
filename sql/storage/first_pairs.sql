-- Takes the _new_pairs for all that the corpus has, in the order of order_pairs. They are cheaper to sort as ids
-- and narrow numbers. A stream is read on one thread, and so is the rest of its statement.
CREATE TEMP TABLE _pairs_to_store AS SELECT * FROM _new_pairs;

CREATE OR REPLACE TABLE _unwitnessed_pairs AS SELECT id1, id2 FROM _pairs_to_store WHERE witnesses = 0;

CREATE OR REPLACE TEMP TABLE _pairs_to_store AS
SELECT id1, id2, COLUMNS('n[12]|docs')::BIGINT, greatest(witnesses, 1)::BIGINT AS witnesses, $n::BIGINT AS n
FROM (SELECT * FROM _pairs_to_store ORDER BY n12 DESC, witnesses DESC, n2 ASC, n1 ASC);
