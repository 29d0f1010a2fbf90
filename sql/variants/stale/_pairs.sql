-- The stored scores are from another formula, so the stored counts are scored for each query.
CREATE OR REPLACE VIEW _pairs AS
SELECT * FROM _bounded('_unscored_pairs', 0.99);
