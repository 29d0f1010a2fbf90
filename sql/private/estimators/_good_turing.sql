-- good_turing, with an `objection` in place of an error.
CREATE OR REPLACE MACRO _good_turing(counts, threshold) AS TABLE
WITH _turing AS (
    SELECT
        *,
        CASE WHEN lead(r) OVER by_r = r + 1 THEN (r + 1) * lead(n_r) OVER by_r / nullif(n_r, 0) END AS turing,
        sum(CASE WHEN r = 1 THEN n_r ELSE 0 END) OVER () AS singletons
    FROM _spectrum(counts)
    WINDOW by_r AS (ORDER BY r)
),

_turing_weights AS (
    SELECT
        *,
        -- At a gap in N_r, Turing's formula would give a seen item no probability.
        CASE WHEN r < threshold THEN coalesce(turing, r) ELSE r END AS weight,
        singletons / total AS unseen_mass,
        _singleton_objection('Good-Turing', singletons, total) AS objection
    FROM _turing
)

SELECT r, n_r, r_star, p, mass, turing, objection FROM _renormalised('_turing_weights');
