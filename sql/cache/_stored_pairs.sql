-- The stored pairs, with their margins and their conservative MI at 0.99.
CREATE OR REPLACE MACRO _stored_pairs() AS TABLE
SELECT w1, w2, n12, n1, n2, n, docs, conservative_mi FROM _spelled_pairs('_pairs');
