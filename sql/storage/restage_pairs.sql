-- The stored counts, for store_pairs.sql to score again.
CREATE TEMP TABLE _pairs_to_store AS
SELECT * FROM _stored_pairs();
