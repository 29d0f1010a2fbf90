-- Each order's part in an interpolated probability, for a list of weights from the lowest order up.
-- An order takes its weight's share of what the higher orders left.
CREATE OR REPLACE MACRO _mixture_parts(weights) AS
list_transform(
    range(1, len(weights) + 1),
    lambda level: weights[level] * coalesce(
        list_product(list_transform(list_slice(weights, level + 1, len(weights)), lambda higher: 1 - higher)), 1
    )
);
