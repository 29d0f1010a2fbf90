-- How many times more an item's count varies over witnesses than independent tokens would make it: the sum of
-- (k - size * freq / n)^2 / freq (Kish). The square is expanded, so witnesses without the item need no row.
CREATE OR REPLACE MACRO _dispersion(freq, n, sum_k_squared, sum_k_size, sum_size_squared) AS
(sum_k_squared - 2 * sum_k_size * freq / n + sum_size_squared * pow(freq / n, 2)) / freq;
