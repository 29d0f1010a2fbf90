-- True when the counts are known and both words occur, so that the expected count is above 0.
CREATE OR REPLACE MACRO _has_margins(n12, n1, n2, n) AS
n1 > 0 AND n2 > 0 AND n12 + n IS NOT NULL;
