-- Outside a corpus file no pairs are stored.
CREATE OR REPLACE MACRO _stored_pairs() AS TABLE
SELECT 0 AS id1, 0 AS id2, 0 AS n12, 0 AS n1, 0 AS n2, 0 AS n, 0 AS docs WHERE FALSE;
