-- Adds alpha to the count of every bin. Where the unseen bins are unknown, the bins are the seen types.
CREATE OR REPLACE MACRO _additive(counts, alpha) AS TABLE
SELECT
    r,
    n_r,
    CASE WHEN n_r IS NOT NULL THEN (r + added) * (total / (total + all_bins * added)) END AS r_star,
    r_star / total AS p,
    coalesce(n_r * p, 0) AS mass,
    total / (total + all_bins * added) AS mixture_weight
FROM _spectrum(counts), (SELECT alpha AS added)
ORDER BY r;
