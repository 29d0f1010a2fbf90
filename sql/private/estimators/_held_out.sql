-- held_out for a _joint_spectrum, with the sizes of its parts.
CREATE OR REPLACE MACRO _held_out(joint) AS TABLE
SELECT
    r,
    n_r,
    total * c_r / (nullif(n_r, 0) * other_total) AS r_star,
    r_star / total AS p,
    c_r / other_total AS mass,
    c_r,
    total,
    other_total
FROM (
    -- In a fixed order, as the unseen can be too many to add exactly.
    SELECT r, total, other_total, sum(types ORDER BY c DESC) AS n_r, sum(c * types) AS c_r
    FROM query_table(joint)
    GROUP BY r, total, other_total
);
