-- Katz's (1987) back-off language model, with Good-Turing discounts on counts up to 5.
-- One row per seen n-gram: words, p (of the last word given the others), backoff (its weight as a context).
CREATE OR REPLACE MACRO katz_model(ngram := 3, source := 'tokens') AS TABLE
WITH _katz_counts AS MATERIALIZED (
    SELECT * FROM _model_counts(source, ngram)
),

_discounted AS MATERIALIZED (
    SELECT
        words,
        list_slice(words, 1, -2) AS context,
        -- A context with nothing discounted counts one token more, so that unseen words keep some probability.
        freq * coalesce(discount, 1) / (
            context_freq + bool_and(coalesce(discount, 1) > 1 - 1e-9) OVER (PARTITION BY context)::INTEGER
        ) AS p
    FROM _katz_counts
    LEFT JOIN _katz_discounts('_katz_counts') ON len(words) = length AND freq = r
),

_katz_backoffs AS (
    SELECT longer.context, (1 - sum(longer.p)) / (1 - coalesce(sum(shorter.p), 0)) AS backoff
    FROM _discounted AS longer
    LEFT JOIN _discounted AS shorter ON list_slice(longer.words, 2, -1) = shorter.words
    GROUP BY longer.context
)

SELECT * FROM _as_model('_discounted', '_katz_backoffs');
