-- Without its pairs, a corpus has all its text marked and counted again before the change ends.
CREATE OR REPLACE TABLE _pairs AS SELECT * FROM _pairs WHERE FALSE;

DELETE FROM _relation_counts;
