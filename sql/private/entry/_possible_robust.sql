-- True for what a robust measure can take, NULL if anything is NULL, and an error otherwise.
CREATE OR REPLACE MACRO _possible_robust(n12, n1, n2, n, docs, confidence) AS
_possible_counts(n12, n1, n2, n) AND _possible_docs(n12, docs) AND _valid_confidence(confidence)
AND _whole_count(n12) + _whole_count(n1) + _whole_count(n2) >= 0;
