-- A language model that mixes the MLE of each order with the next lower one (Jelinek and Mercer 1980).
-- One row per seen n-gram: words, p (of the last word given the others), backoff (its weight as a context).
CREATE OR REPLACE MACRO interpolated_model(ngram := 3, source := 'tokens', tuning := NULL) AS TABLE
WITH _mixed_counts AS MATERIALIZED (
    SELECT * FROM _model_counts(source, ngram)
),

_fitted AS MATERIALIZED (
    SELECT list(weight ORDER BY length) AS weights FROM interpolation_weights(ngram, source, tuning)
),

_mles_by_order AS (
    SELECT suffix.words, list(freq / context_freq ORDER BY k) AS mles
    FROM _suffixes('_mixed_counts') AS suffix
    INNER JOIN _mixed_counts ON ending = _mixed_counts.words
    GROUP BY suffix.words
),

_mixed AS (
    SELECT words, list_sum(_mixture_terms(mles, weights)) AS p FROM _mles_by_order, _fitted
),

_mixed_backoffs AS (
    SELECT DISTINCT list_slice(words, 1, -2) AS context, 1 - weights[len(words)] AS backoff
    FROM _mixed_counts, _fitted
)

SELECT * FROM _as_model('_mixed', '_mixed_backoffs');
