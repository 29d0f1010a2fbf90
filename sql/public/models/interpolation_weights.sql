-- The weights of interpolated_model, fitted by EM. One row per order: length, weight.
-- They are fitted on the source `tuning`, or else on every tenth sentence against the other nine.
CREATE OR REPLACE MACRO interpolation_weights(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
WITH RECURSIVE _weighed_words AS (
    SELECT word FROM model_words(source) WHERE _valid_ngram(ngram)
),

_weighed_keys AS MATERIALIZED (
    SELECT * FROM _model_keys('_weighed_words')
),

_untuned AS MATERIALIZED (
    SELECT * FROM _keyed_tokens(source, '_weighed_keys')
),

_tenth_sentences AS MATERIALIZED (
    SELECT doc_id, sentence_id FROM _sentences('_untuned') WHERE place % 10 = 2 AND tuning IS NULL
),

_nine_tenths AS (
    SELECT * FROM _untuned ANTI JOIN _tenth_sentences USING (doc_id, sentence_id)
),

_one_tenth AS (
    SELECT * FROM _untuned SEMI JOIN _tenth_sentences USING (doc_id, sentence_id)
),

_given_for_tuning AS (
    SELECT * FROM _keyed_tokens(coalesce(tuning, source), '_weighed_keys')
),

_events AS MATERIALIZED (
    SELECT * FROM _tuning_events('_nine_tenths', if(tuning IS NULL, '_one_tenth', '_given_for_tuning'), ngram)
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
        WHEN NOT EXISTS (SELECT 1 FROM _untuned) THEN 'There is no text to train a model on. Use a larger source.'
        WHEN rounds = 0 THEN 'The held-out part is empty. Use two or more sentences, or katz_model.'
    END
)
ORDER BY length;
