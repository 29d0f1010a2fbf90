-- Outside a corpus file no pairs are stored.
CREATE OR REPLACE MACRO _stored_pairs() AS TABLE
SELECT '' AS w1, '' AS w2, 0 AS n12, 0 AS n1, 0 AS n2, 0 AS n, 0 AS docs, 0 AS conservative_mi WHERE FALSE;
