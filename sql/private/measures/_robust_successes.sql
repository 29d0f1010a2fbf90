-- A pair's successes when each witness is one event, less the first. NULL if `witnesses` is unknown or impossible.
CREATE OR REPLACE MACRO _robust_successes(n12, witnesses) AS
CASE WHEN witnesses BETWEEN least(n12, 1) AND n12 THEN greatest(witnesses - 1, 0) END;
