-- The tokens of `other`, grouped by what `train` makes of them: freq, and a list of `estimates`.
-- The list starts with 1 for an unknown word or else 0, and goes on with the MLE of each order whose context was seen.
CREATE OR REPLACE MACRO _tuning_events(train, other, ngram) AS TABLE
WITH _trained AS MATERIALIZED (
    SELECT * FROM _model_counts(train, ngram)
),

_trained_contexts AS (
    SELECT DISTINCT list_slice(words, 1, -2) AS context, context_freq FROM _trained
),

_padded_for_tuning AS (
    SELECT * FROM _padded(other)
),

_to_predict AS MATERIALIZED (
    SELECT words, count(*) AS freq
    FROM _histories('_padded_for_tuning', ngram)
    WHERE words <> ['<s>']
    GROUP BY words
),

_per_event AS (
    SELECT suffix.words, list(coalesce(_trained.freq, 0) / contexts.context_freq ORDER BY k) AS mles
    FROM _suffixes('_to_predict') AS suffix
    INNER JOIN _trained_contexts AS contexts ON list_slice(ending, 1, -2) = contexts.context
    LEFT JOIN _trained ON ending = _trained.words
    GROUP BY suffix.words
)

SELECT list_prepend((mles[1] = 0)::DOUBLE, mles) AS estimates, sum(freq)::DOUBLE AS freq
FROM _per_event
INNER JOIN _to_predict USING (words)
GROUP BY ALL;
