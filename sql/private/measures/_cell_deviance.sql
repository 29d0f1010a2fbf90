-- One cell's O ln(O / E). `excess` is O - E, taken from the pair's own cell, where it has not cancelled.
CREATE OR REPLACE MACRO _cell_deviance(observed, expected, excess) AS
CASE
    WHEN observed = 0 THEN 0
    WHEN abs(excess) < expected / 2 THEN observed * _log1p(excess / expected)
    ELSE observed * ln(observed / expected)
END;
