-- Estimates (r, r_star, mass) from half of the training text, carried over to the (r, n_r) of the whole: r, p.
-- A seen item keeps the r* of its count, which varies little with size. The unseen get what that leaves.
CREATE OR REPLACE MACRO _transferred(half_estimates, counts) AS TABLE
WITH _carried AS (
    SELECT
        whole.*,
        coalesce(nullif(half.r_star, 0), whole.r) AS weight,
        1 - sum(whole.n_r * weight) FILTER (WHERE whole.r > 0) OVER () / total AS left_over,
        -- Where nothing is left, rounding can leave a trace.
        CASE WHEN left_over > 1e-12 THEN left_over ELSE half.mass END AS unseen_mass
    FROM _spectrum(counts) AS whole
    LEFT JOIN query_table(half_estimates) AS half ON whole.r = half.r
)

SELECT r, p FROM _renormalised('_carried');
