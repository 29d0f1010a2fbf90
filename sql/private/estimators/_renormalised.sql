-- Rows (r, n_r, total, weight, unseen_mass) with r_star, p and mass.
-- The unseen get `unseen_mass`, if any item can be unseen, and the seen share the rest in proportion to `weight`.
CREATE OR REPLACE MACRO _renormalised(weighted) AS TABLE
WITH _reserved AS (
    SELECT *, max(CASE WHEN r = 0 AND n_r IS DISTINCT FROM 0 THEN unseen_mass ELSE 0 END) OVER () AS reserved
    FROM query_table(weighted)
),

_shared AS (
    SELECT
        *,
        CASE
            WHEN r = 0 THEN reserved / nullif(n_r, 0)
            ELSE (1 - reserved) * weight / sum(n_r * weight) FILTER (WHERE r > 0) OVER ()
        END AS p
    FROM _reserved
)

SELECT *, total * p AS r_star, CASE WHEN r = 0 THEN reserved ELSE n_r * p END AS mass
FROM _shared;
