-- Conservative MI that counts documents. The pair's occurrences in one document are one event, and the event that
-- made it a candidate is left out, so a pair in one document scores -inf. NULL where `docs` is NULL.
CREATE OR REPLACE MACRO robust_mi(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, docs DOUBLE, confidence DOUBLE := 0.99
) AS
CASE
    WHEN _possible_counts(n12, n1, n2, n) AND _possible_docs(n12, docs)
        THEN _mi_from_bounds(
            theta_lower(
                _robust_successes(n12, docs), _robust_trials(_whole_count(n2), _whole_count(n12), docs), confidence
            ),
            theta_upper(n1, n, confidence)
        )
END;
