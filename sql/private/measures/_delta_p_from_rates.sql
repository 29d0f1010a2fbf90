-- The rate of w2 after w1, less its rate after any other word.
CREATE OR REPLACE MACRO _delta_p_from_rates(with_first, without_first) AS
with_first - without_first;
