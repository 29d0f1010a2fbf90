-- ln(1 + z), accurate for z near 0.
CREATE OR REPLACE MACRO _log1p(z) AS
CASE WHEN abs(z) < 0.5 THEN 2 * atanh(z / (2 + z)) ELSE ln(1 + z) END;
