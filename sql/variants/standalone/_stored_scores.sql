-- Outside a corpus file no scores are stored.
CREATE OR REPLACE MACRO _stored_scores(confidence) AS TABLE
SELECT *, 0 AS conservative_mi, 0 AS robust_mi FROM _stored_pairs();
