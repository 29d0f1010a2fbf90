-- The continued fraction h in I_x(a, b) = x^a (1 - x)^b / B(a, b) / h, folded from `depth` down.
-- DiDonato and Morris (1992), BFRAC. `gap` is their lambda, a(1 - x) - bx.
CREATE OR REPLACE MACRO _beta_fraction(a, b, x, gap, depth) AS
list_reduce(
    range(depth, -1, -1)::DOUBLE[],
    lambda rest, m: m
    + m * (b - m) * x / greatest(a + 2 * m - 1, 1)
    + (a + m) / (a + 2 * m + 1) * (
        gap + 1 + m * (2 - x) + (a + b + m) * (m + 1) * (b - m - 1) * x * x / (a + 2 * m + 1) / rest
    ),
    'infinity'::DOUBLE
);
