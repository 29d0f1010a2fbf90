-- Conservative logDice that counts documents, as `robust_mi` does.
-- Example: SELECT robust_log_dice(10, 40, 25, 10000, 6)
CREATE OR REPLACE MACRO robust_log_dice(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, docs DOUBLE, confidence DOUBLE := 0.99
) AS
_log_dice_from_jaccard(_robust_lower(n12, n1 + n2 - n12, docs, confidence));
