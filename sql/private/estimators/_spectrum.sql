-- An (r, n_r) relation, checked, with a row for r = 0, and with N as `total` on every row.
CREATE OR REPLACE MACRO _spectrum(counts) AS TABLE
WITH _given_rows AS (
    SELECT _whole_count(r) AS r, n_r::DOUBLE AS n_r
    FROM query_table(counts)
    UNION ALL
    SELECT 0 AS r, NULL AS n_r
),

_summed_rows AS (
    SELECT r, sum(n_r) AS n_r
    FROM _given_rows
    WHERE
        CASE
            WHEN r = 0 AND n_r IS NULL OR r IS NOT NULL AND n_r >= 0 AND isfinite(n_r) THEN r = 0 OR n_r > 0
            ELSE error(concat('The row r = ', r, ', n_r = ', n_r, ' is not usable. Both must be numbers from 0 up.'))
        END
    GROUP BY r
)

SELECT r, n_r, sum(r * n_r) OVER () AS total
FROM _summed_rows
QUALIFY CASE WHEN total > 0 THEN TRUE ELSE error('Nothing was counted. Use a larger source or a shorter n-gram.') END;
