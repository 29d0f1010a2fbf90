-- In this order equal counts, and so equal scores, make runs that take little room. The best scores come early too, so
-- a query for the top of a ranking skips the row groups that follow.
CREATE OR REPLACE TEMP TABLE _pairs_to_store AS
SELECT * FROM _pairs_to_store ORDER BY n12 DESC, witnesses DESC, n2 ASC, n1 ASC;
