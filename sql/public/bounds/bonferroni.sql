-- The confidence to ask of each of many candidates, so that all of them hold together at `confidence`.
-- Example: SELECT bonferroni(0.99, 1000)
CREATE OR REPLACE MACRO bonferroni(confidence DOUBLE, candidates DOUBLE) AS
CASE WHEN _valid_confidence(confidence) THEN 1 - (1 - confidence) / greatest(candidates, 1) END;
