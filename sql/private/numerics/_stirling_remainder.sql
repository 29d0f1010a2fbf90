-- What Stirling's formula leaves of lgamma(z). Differences of lgamma itself lose 4e-4 at z = 1e12.
CREATE OR REPLACE MACRO _stirling_remainder(z) AS
CASE
    WHEN z < 15 THEN lgamma(z) - (z - 0.5) * ln(z) + z - ln(2 * pi()) / 2
    ELSE (1 / 12 - (1 / 360 - 1 / (1260 * z * z)) / (z * z)) / z
END;
