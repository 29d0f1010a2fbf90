-- Katz's (1987) discount d_r for each order of _model_counts and each count r up to a cut-off k.
-- k is the largest number up to 5 at which every discount is in (0, 1]. An order may have none.
CREATE OR REPLACE MACRO _katz_discounts(counts) AS TABLE
WITH _low_counts AS (
    SELECT
        len(words) AS length,
        [
            count_if(freq = 1), count_if(freq = 2), count_if(freq = 3),
            count_if(freq = 4), count_if(freq = 5), count_if(freq = 6)
        ]::DOUBLE[] AS n
    FROM query_table(counts)
    GROUP BY length
),

_tried AS (
    SELECT
        length,
        k,
        r,
        (k + 1) * n[k + 1] / n[1] AS spared,
        ((r + 1) * n[r + 1] / (r * n[r]) - spared) / (1 - spared) AS discount
    FROM _low_counts, range(2, 6) AS cut_offs (k), range(1, 6) AS counts_up_to_k (r)
    WHERE r <= k
),

_usable AS (
    SELECT * FROM _tried
    QUALIFY bool_and(spared < 1 AND discount > 0 AND discount <= 1) OVER (PARTITION BY length, k)
)

SELECT length, r, discount
FROM _usable
QUALIFY k = max(k) OVER (PARTITION BY length);
