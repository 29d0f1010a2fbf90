-- How many times more a word's count varies over documents than independent tokens would make it, and at least 1:
-- the sum of (k - size * freq / n)^2 / freq (Kish). The square is expanded, so documents without the word need no row.
CREATE OR REPLACE MACRO _design_effect(freq, n, sum_k_squared, sum_k_size, sum_size_squared) AS
greatest((sum_k_squared - 2 * sum_k_size * freq / n + sum_size_squared * pow(freq / n, 2)) / freq, 1);
