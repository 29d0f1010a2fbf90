-- tune_lidstone for a _joint_spectrum.
CREATE OR REPLACE MACRO _tuned_alpha(joint) AS TABLE
WITH _tuning_counts AS MATERIALIZED (
    SELECT r, n_r, c_r, total, other_total FROM _held_out(joint)
),

_as_lists AS (
    -- In a fixed order, as each step below hangs on the sign of a sum.
    SELECT list({ 'r': r, 'c_r': c_r } ORDER BY r) AS cells, max(total) AS total, sum(n_r ORDER BY r) AS all_bins
    FROM _tuning_counts
),

-- Bisection on ln λ. The likelihood is concave in the mixture weight, so the sign of its slope is enough.
_best AS (
    SELECT
        exp(list_reduce(
            list_transform(range(50), lambda halvings: 55 / pow(2, halvings)),
            lambda ln_alpha, stride: ln_alpha + stride * sign(list_sum(list_transform(
                cells, lambda cell: cell.c_r * (total - cell.r * all_bins) / (cell.r + exp(ln_alpha))
            ))),
            -90::DOUBLE
        )) AS alpha
    FROM _as_lists
)

SELECT
    max(_best.alpha) AS alpha,
    max(mixture_weight) AS mixture_weight,
    -sum(c_r * log2(p) / other_total) AS cross_entropy
FROM _best, _tuning_counts
INNER JOIN _additive('_tuning_counts', (SELECT tuned.alpha FROM _best AS tuned)) AS smoothed
    ON _tuning_counts.r = smoothed.r;
