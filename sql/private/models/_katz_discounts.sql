-- Katz's (1987) discount d_r for each row (length, n), where n[r] n-grams have the count r, and each r up to a
-- cut-off k. k is the largest number up to 5 at which every discount is in (0, 1]. An order may have none.
CREATE OR REPLACE MACRO _katz_discounts(low_counts) AS TABLE
WITH _tried AS (
    SELECT
        length,
        k,
        r,
        (k + 1) * n[k + 1] / n[1] AS spared,
        ((r + 1) * n[r + 1] / (r * n[r]) - spared) / (1 - spared) AS discount
    FROM query_table(low_counts), range(2, 6) AS cut_offs (k), range(1, 6) AS counts_up_to_k (r)
    WHERE r <= k
),

_usable AS (
    SELECT * FROM _tried
    QUALIFY bool_and(spared < 1 AND discount > 0 AND discount <= 1) OVER (PARTITION BY length, k)
)

SELECT length, r, discount
FROM _usable
QUALIFY k = max(k) OVER (PARTITION BY length);
