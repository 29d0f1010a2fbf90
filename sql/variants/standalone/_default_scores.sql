-- Outside a corpus file no scores are stored.
CREATE OR REPLACE MACRO _default_scores() AS TABLE
SELECT *, 0 AS conservative_mi, 0 AS robust_mi FROM _stored_pairs();
