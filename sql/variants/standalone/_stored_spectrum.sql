-- Outside a corpus file no frequencies of frequencies are stored.
CREATE OR REPLACE MACRO _stored_spectrum() AS TABLE
SELECT 0 AS r, 0 AS n_r WHERE FALSE;
