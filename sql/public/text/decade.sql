-- The first year of the decade that a year or a date lies in: 1990 for 1999. It hides DuckDB's own function of this
-- name, `system.decade`, which gives 199. So it is defined only in a corpus file.
-- Example: SELECT decade(1999)
CREATE OR REPLACE MACRO decade(given) AS
period(given, 10);
