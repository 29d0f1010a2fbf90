-- What orders the pairs that tie under a measure, given their conservative MI and logDice. NULL if nothing does.
CREATE OR REPLACE MACRO _tie_score(measure, mi, dice) AS
CASE measure WHEN 'robust_mi' THEN mi WHEN 'robust_log_dice' THEN dice END;
