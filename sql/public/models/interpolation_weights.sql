-- The weights of interpolated_model, fitted by EM. One row per order: length, weight.
-- They are fitted on the source `tuning`, or else on every tenth sentence against the other nine.
CREATE OR REPLACE MACRO interpolation_weights(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
WITH RECURSIVE _tenths AS MATERIALIZED (
    SELECT * FROM split_sentences(source, 10)
),

_nine_tenths AS (
    SELECT * FROM _tenths WHERE part <> 2 OR tuning IS NOT NULL
),

_one_tenth AS (
    SELECT * FROM _tenths WHERE part = 2
),

_events AS MATERIALIZED (
    SELECT * FROM _tuning_events('_nine_tenths', coalesce(tuning, '_one_tenth'), ngram)
),

_rounds (round_number, weights) AS (
    SELECT 0, list_resize([1::DOUBLE], ngram + 1, 0.5::DOUBLE)
    UNION ALL
    SELECT round_number + 1, list_prepend(1::DOUBLE, list(weight ORDER BY level))
    FROM (
        -- Half a pseudo-token on each side keeps every weight inside (0, 1).
        SELECT
            round_number,
            level,
            (coalesce(sum(freq * terms[level] / list_sum(terms)), 0) + 0.5) / (
                sum(CASE WHEN level <= len(terms) THEN freq * list_sum(terms[:level]) / list_sum(terms) ELSE 0 END) + 1
            ) AS weight
        FROM (
            SELECT round_number, freq, _mixture_terms(estimates, weights) AS terms
            FROM _rounds, _events
            WHERE round_number < 40
        ), range(2, ngram + 2) AS levels (level)
        GROUP BY round_number, level
    )
    GROUP BY round_number
),

_last_round AS (
    SELECT arg_max(weights, round_number) AS weights, max(round_number) AS rounds FROM _rounds
)

SELECT length, weights[length + 1] AS weight
FROM _last_round, range(1, ngram + 1) AS lengths (length)
WHERE _applies(CASE WHEN rounds = 0 THEN 'The held-out part is empty. Use two or more sentences, or katz_model.' END)
ORDER BY length;
