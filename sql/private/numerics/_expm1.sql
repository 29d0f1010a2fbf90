-- exp(z) - 1, accurate for z near 0.
CREATE OR REPLACE MACRO _expm1(z) AS
2 * sinh(z / 2) * exp(z / 2);
