-- True when both words occur, so that the expected count is above 0.
CREATE OR REPLACE MACRO _has_margins(n12, n1, n2, n) AS
CASE WHEN _possible_counts(n12, n1, n2, n) THEN n1 > 0 AND n2 > 0 END;
