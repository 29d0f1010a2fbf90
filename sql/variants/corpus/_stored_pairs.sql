-- The stored result of _count_pairs('tokens') on ids, with the margins.
CREATE OR REPLACE MACRO _stored_pairs() AS TABLE
SELECT id1, id2, n12, n1, n2, n, docs FROM _pairs;
