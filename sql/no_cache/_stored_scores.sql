-- Outside a corpus file no scores are stored.
CREATE OR REPLACE MACRO _stored_scores(confidence) AS TABLE
SELECT * FROM _stored_pairs();
