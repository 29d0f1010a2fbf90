-- deleted for a _joint_spectrum. It is the held-out estimate of both ways round together, which are of one size.
CREATE OR REPLACE MACRO _deleted(joint) AS TABLE
WITH _both_ways AS (
    SELECT
        unnest([cell.r, cell.c]) AS r,
        unnest([cell.c, cell.r]) AS c,
        types / 2 AS types,
        (total + other_total) / 2 AS total,
        (total + other_total) / 2 AS other_total
    FROM query_table(joint) AS cell
)

SELECT r, n_r, r_star, p, mass FROM _held_out('_both_ways');
