-- Some _slopes as `trends` gives them. Rounding keeps noise in the last bits from breaking a tie.
CREATE OR REPLACE MACRO _strongest_first(slopes) AS TABLE
SELECT item, freq, docs, slope, robust_slope, sloped.per
FROM query_table(slopes) AS sloped
ORDER BY abs(robust_slope)::FLOAT DESC, round(abs(slope) / standard_error, 7) DESC, item;
