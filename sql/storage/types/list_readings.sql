-- One row per column and reading: how many cells it reads, as what kind, a digest of their values, and two of the
-- cells that it would merge.
WITH _totals AS MATERIALIZED (
    SELECT
        place,
        reading,
        count(*) AS cells,
        max(kind) AS common_kind,
        sum(hash(cell, value)) AS digest,
        common_kind != 'BIGINT' AND min(detail) < max(detail) AS may_merge
    FROM _readings
    WHERE kind IS NOT NULL
    GROUP BY place, reading
),

_merged AS (
    SELECT place, reading, min(pair) AS pair
    FROM (
        SELECT place, reading, [arg_min(cell, detail), arg_max(cell, detail)] AS pair
        FROM _readings
        SEMI JOIN (SELECT * FROM _totals WHERE may_merge) USING (place, reading)
        GROUP BY place, reading, identity
        HAVING min(detail) < max(detail)
    )
    GROUP BY place, reading
)

SELECT place, reading, cells, common_kind, digest, pair
FROM _totals
LEFT JOIN _merged USING (place, reading)
ORDER BY reading;
