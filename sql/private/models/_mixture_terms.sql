-- What each order adds to an interpolated probability, as a list. Both arguments run from the lowest order up.
-- An order takes its weight's share of what the higher orders left.
CREATE OR REPLACE MACRO _mixture_terms(estimates, weights) AS
list_transform(
    range(1, len(estimates) + 1),
    lambda level: estimates[level] * weights[level] * coalesce(
        list_product(list_transform(list_slice(weights, level + 1, len(estimates)), lambda higher: 1 - higher)), 1
    )
);
