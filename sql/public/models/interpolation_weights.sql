-- The weights of interpolated_model, fitted by EM. One row per order: length, weight.
-- They are fitted on the source `tuning`, or else on every tenth sentence against the other nine.
-- Example: FROM interpolation_weights(2)
CREATE OR REPLACE MACRO interpolation_weights(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
WITH RECURSIVE _weighed_words AS MATERIALIZED (
    SELECT * FROM model_words(source) WHERE _valid_ngram(ngram)
),

_untuned AS (SELECT * FROM _in_model_words(source, '_weighed_words')),

_undealt AS (SELECT * FROM _predictions('_untuned', source)),

_own_predictions AS MATERIALIZED (
    SELECT COLUMNS('^w[1-8]'), place % 10 = 2 AND tuning IS NULL AS is_held_out FROM _dealt('_undealt', source)
),

_nine_tenths AS NOT MATERIALIZED (SELECT * FROM _own_predictions WHERE NOT is_held_out),

_one_tenth AS (SELECT * FROM _own_predictions WHERE is_held_out),

_tuning_tokens AS (SELECT * FROM _in_model_words(coalesce(tuning, source), '_weighed_words')),

_given_for_tuning AS (SELECT * FROM _predictions('_tuning_tokens', coalesce(tuning, source))),

_events AS MATERIALIZED (
    SELECT *
    FROM _tuning_events(
        '_nine_tenths', if(tuning IS NULL, '_one_tenth', '_given_for_tuning'), least(greatest(ngram, 1), 8)
    )
),

_rounds (round_number, weights) AS (
    SELECT 0, list_resize([1::DOUBLE], ngram + 1, 0.5::DOUBLE)
    UNION ALL
    (
        -- An event's depth is the number of its estimates. The weights give each of them a fixed part.
        WITH _parts AS (
            SELECT round_number, depth, _mixture_parts(weights[:depth]) AS parts
            FROM _rounds, range(2, ngram + 2) AS depths (depth)
            WHERE round_number < 40
        ),

        _credited AS (
            SELECT round_number, depth, level, _exact_sum(scale * estimate * part) AS tokens
            FROM (
                SELECT
                    round_number,
                    depth,
                    freq / list_dot_product(estimates, parts) AS scale,
                    unnest(estimates) AS estimate,
                    unnest(parts) AS part,
                    unnest([1, 2, 3, 4, 5, 6, 7, 8, 9][:depth]) AS level
                FROM _events
                INNER JOIN _parts ON len(estimates) = depth
            )
            WHERE estimate > 0
            GROUP BY round_number, depth, level
        ),

        -- Of the tokens that come down to an order, the share that it explains.
        -- Half a pseudo-token on each side keeps every weight inside (0, 1).
        _refitted AS (
            SELECT
                round_number,
                fitted,
                (_exact_sum(if(level = fitted, tokens, 0)) + 0.5)
                / (_exact_sum(if(fitted BETWEEN level AND depth, tokens, 0)) + 1) AS weight
            FROM _credited, range(2, ngram + 2) AS levels (fitted)
            GROUP BY round_number, fitted
        )

        SELECT round_number + 1, list_prepend(1::DOUBLE, list(weight ORDER BY fitted))
        FROM _refitted
        GROUP BY round_number
    )
),

_last_round AS (
    SELECT arg_max(weights, round_number) AS weights, max(round_number) AS rounds FROM _rounds
)

SELECT length, weights[length + 1] AS weight
FROM _last_round, range(1, ngram + 1) AS lengths (length)
WHERE _applies(
    CASE
        WHEN NOT EXISTS (SELECT 1 FROM _weighed_words WHERE id > 0)
            THEN 'There is no text to train a model on. Use a larger source.'
        WHEN rounds = 0 THEN 'The held-out part is empty. Use two or more sentences, or katz_model.'
    END
)
ORDER BY length;
