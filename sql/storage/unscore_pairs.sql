-- The stored pairs of imported counts, to be scored again.
CREATE TEMP TABLE _pairs_to_store AS
SELECT w1, w2, n12, n1, n2, n, docs, docs AS witnesses FROM _pairs;
