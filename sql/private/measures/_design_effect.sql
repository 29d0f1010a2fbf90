-- How many times a word's frequency varies more than independent tokens would make it: Σ (k - size * freq / n)² / freq
-- over documents (Kish), and at least 1. The square is expanded, so documents without the word need no row.
CREATE OR REPLACE MACRO _design_effect(freq, n, sum_k_squared, sum_k_size, sum_size_squared) AS
greatest((sum_k_squared - 2 * sum_k_size * freq / n + sum_size_squared * pow(freq / n, 2)) / freq, 1);
