-- Rychlý's (2008) logDice: 14 + log2(2 n12 / (n1 + n2)).
-- Example: SELECT log_dice(10, 40, 25, 10000)
CREATE OR REPLACE MACRO log_dice(n12 DOUBLE, n1 DOUBLE, n2 DOUBLE, n DOUBLE) AS
_log_dice_from_jaccard(n12 / nullif(n1 + n2 - n12, 0));
