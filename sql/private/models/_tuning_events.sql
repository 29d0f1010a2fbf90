-- The predictions in `other`, grouped by what `train` makes of them: freq, and a list of `estimates`. Both are
-- _keyed_tokens. The list starts with the uniform probability over the words of `train` and <unk>, and goes on with the
-- MLE of each order whose context was seen.
CREATE OR REPLACE MACRO _tuning_events(train, other, ngram) AS TABLE
WITH _trained AS MATERIALIZED (
    SELECT right(history, 4 * length) AS keys, sum(times)::DOUBLE AS freq
    FROM (SELECT keys AS history, count(*) AS times FROM _keyed_predictions(train, ngram) GROUP BY keys),
        range(1, ngram + 1) AS lengths (length)
    WHERE NOT starts_with(right(history, 4 * length), '<s> <s> ')
    GROUP BY ALL
),

_trained_contexts AS (
    SELECT _context(keys) AS context, sum(freq) AS total FROM _trained GROUP BY context
),

_to_predict AS MATERIALIZED (
    SELECT keys AS history, count(*) AS times FROM _keyed_predictions(other, ngram) GROUP BY keys
),

_per_event AS (
    SELECT history, times, list(coalesce(freq, 0) / total ORDER BY length) AS mles
    FROM _to_predict
    CROSS JOIN range(1, ngram + 1) AS lengths (length)
    INNER JOIN _trained_contexts ON _context(right(history, 4 * length)) = context
    LEFT JOIN _trained ON right(history, 4 * length) = _trained.keys
    GROUP BY history, times
)

SELECT list_prepend(uniform, mles) AS estimates, sum(times)::DOUBLE AS freq
FROM _per_event, (SELECT 1 / (count(*) + 1) AS uniform FROM _trained WHERE length(keys) = 4)
GROUP BY ALL;
