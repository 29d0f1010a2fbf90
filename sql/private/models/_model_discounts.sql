-- The one list of the models. Each takes `amount` + `rate` × count from the count of an n-gram, for the lower orders.
-- One row per order and count r, where 6 stands for all above it too: length, r, amount, rate.
CREATE OR REPLACE MACRO _model_discounts(method, counts, ngram, source, tuning) AS TABLE
WITH _low_counts AS (
    SELECT
        length,
        [
            count_if(freq = 1), count_if(freq = 2), count_if(freq = 3),
            count_if(freq = 4), count_if(freq = 5), count_if(freq = 6)
        ]::DOUBLE[] AS n
    FROM query_table(counts)
    WHERE NOT is_filler
    GROUP BY length
),

_of_kneser_ney AS (
    SELECT length, r, discounts[least(r, 3)] AS amount, 0 AS rate
    FROM _kneser_ney_discounts('_low_counts'), range(1, 7) AS low (r)
),

_of_katz AS (
    SELECT length, r, 0 AS amount, 1 - discount AS rate FROM _katz_discounts('_low_counts')
),

_of_interpolated AS (
    SELECT length, r, 0 AS amount, 1 - weight AS rate
    FROM interpolation_weights(ngram, source, tuning), range(1, 7) AS low (r)
)

-- Only the chosen one is planned.
SELECT * FROM query_table(
    CASE
        WHEN method IN ('kneser_ney', 'katz', 'interpolated') THEN '_of_' || method
        ELSE error(concat('There is no model ''', method, '''. Set model to kneser_ney, katz or interpolated.'))
    END
);
