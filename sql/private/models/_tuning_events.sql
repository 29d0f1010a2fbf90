-- The _predictions in `other`, grouped by what those in `train` make of them: freq, and a list of `estimates`.
-- The list starts with the uniform probability over the words of `train` and <unk>, and goes on with the MLE of each
-- order whose context was seen. Only the n-grams and contexts that `other` has are counted.
CREATE OR REPLACE MACRO _tuning_events(train, other, ngram) AS TABLE
-- noqa: disable=PRS
WITH _to_predict AS (
    SELECT row_number() OVER () AS event, *
    FROM (SELECT COLUMNS('^w[1-' || ngram || ']'), count(*) AS times FROM query_table(other) GROUP BY ALL)
),

-- No n-gram has <s> twice.
_wanted AS MATERIALIZED (
    SELECT * FROM _endings('_to_predict', ngram) WHERE len(list_filter([*COLUMNS('^w')], lambda id: id = -2)) < 2
),

_trained AS NOT MATERIALIZED (SELECT * FROM _endings(train, ngram)),

_trained_ngrams AS (
    SELECT * EXCLUDE (p), count(*) AS freq FROM _streamed('_trained') NATURAL SEMI JOIN _wanted GROUP BY ALL
),

_trained_contexts AS (
    SELECT * EXCLUDE (p, w1), count(*) AS total
    FROM _streamed('_trained')
    NATURAL SEMI JOIN (SELECT DISTINCT * EXCLUDE (event, times, w1) FROM _wanted)
    GROUP BY ALL
),

_per_event AS (
    SELECT times, _ordered_list(coalesce(freq, 0) / total, length) AS mles
    FROM _wanted
    NATURAL JOIN _trained_contexts
    NATURAL LEFT JOIN _trained_ngrams
    GROUP BY event, times
)

SELECT list_prepend(uniform, mles) AS estimates, sum(times)::DOUBLE AS freq
FROM _per_event, (SELECT 1 / (count(DISTINCT w1) + 1) AS uniform FROM query_table(train))
GROUP BY ALL;
