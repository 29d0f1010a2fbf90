-- A pair's successes when each document is one event, less the first. NULL if `docs` is unknown or impossible.
CREATE OR REPLACE MACRO _robust_successes(n12, docs) AS
CASE WHEN docs BETWEEN least(n12, 1) AND n12 THEN greatest(docs - 1, 0) END;
