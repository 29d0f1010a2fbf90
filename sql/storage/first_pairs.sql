-- Takes the _new_pairs for all that the corpus has, in the order of order_pairs. They are cheaper to sort as ids.
-- A stream is read on one thread, and so is the rest of its statement.
CREATE TEMP TABLE _first_pairs AS SELECT * FROM _new_pairs;

CREATE OR REPLACE TEMP TABLE _first_pairs AS
SELECT * FROM _first_pairs ORDER BY n12 DESC, witnesses DESC, n2 ASC, n1 ASC;

CREATE TEMP TABLE _pairs_to_store AS SELECT *, $n::BIGINT AS n FROM _spelled_pairs('_first_pairs', '_words');

DROP TABLE _first_pairs;
