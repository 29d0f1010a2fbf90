-- logDice from the Jaccard coefficient J, as Dice = 2J / (1 + J).
CREATE OR REPLACE MACRO _log_dice_from_jaccard(jaccard) AS
14 + log2(2 / (1 + 1 / jaccard));
