-- Adds alpha to the count of every bin. Where nobody knows how many are unseen, as for words, those share one bin.
CREATE OR REPLACE MACRO _additive(counts, alpha) AS TABLE
WITH _every_bin AS (
    SELECT r, coalesce(n_r, CASE WHEN added > 0 THEN 1 END) AS n_r, total, added
    FROM _spectrum(counts), (SELECT alpha AS added)
)

SELECT
    r,
    n_r,
    (r + added) * weight AS r_star,
    r_star / total AS p,
    coalesce(n_r * p, 0) AS mass,
    weight AS mixture_weight
FROM (SELECT *, total / (total + sum(n_r) OVER () * added) AS weight FROM _every_bin)
ORDER BY r;
