-- logDice from the lower bound on the Jaccard coefficient, n12 in n1 + n2 - n12.
-- Example: SELECT conservative_log_dice(10, 40, 25, 10000)
CREATE OR REPLACE MACRO conservative_log_dice(
    n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE, confidence DOUBLE := 0.99
) AS
_log_dice_from_jaccard(theta_lower(n12, n1 + n2 - n12, confidence));
