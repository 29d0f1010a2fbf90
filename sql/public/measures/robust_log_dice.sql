-- Conservative logDice that counts documents, as `robust_mi` does.
CREATE OR REPLACE MACRO robust_log_dice(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, docs DOUBLE, confidence DOUBLE := 0.99
) AS
CASE
    WHEN _possible_counts(n12, n1, n2, n) AND _possible_docs(n12, docs)
        THEN _log_dice_from_jaccard(theta_lower(
            _robust_successes(n12, docs),
            _robust_trials(_whole_count(n1 + n2 - n12), _whole_count(n12), docs),
            confidence
        ))
END;
