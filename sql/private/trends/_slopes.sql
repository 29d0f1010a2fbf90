-- One row per item of some counts in the documents of a _timeline: the item, which is all columns but doc_id and k,
-- and freq, docs, slope, its `standard_error`, robust_slope and per.
CREATE OR REPLACE MACRO _slopes(counts, timeline, confidence, min_count, min_docs) AS TABLE
WITH _all_time AS MATERIALIZED (
    SELECT
        any_value(per) AS per,
        sum(size)::DOUBLE AS n,
        sum(size * time * time) / n AS variance,
        sum(size::DOUBLE * size) AS size_squares,
        CASE WHEN _valid_confidence(confidence) THEN _student_t(greatest(count(*) - 2, 1), confidence) END AS t
    FROM query_table(timeline)
),

_shares AS (
    SELECT doc_id, size, time, size * time / n AS even_pull FROM query_table(timeline), _all_time
),

_moments AS (
    SELECT
        counted.* EXCLUDE (doc_id, k),
        sum(k)::BIGINT AS freq,
        count(*) AS docs,
        sum(k * time) AS _times,
        sum(k::DOUBLE * k) AS _squares,
        sum(k::DOUBLE * size) AS _products,
        -- The documents that pull hardest each way, less what they would if the item were spread evenly.
        max(k * time - even_pull) - (freq - 1) * arg_max(even_pull, k * time - even_pull) AS _pull_up,
        min(k * time - even_pull) - (freq - 1) * arg_min(even_pull, k * time - even_pull) AS _pull_down
    FROM query_table(counts) AS counted
    INNER JOIN _shares ON counted.doc_id = _shares.doc_id
    GROUP BY ALL
    HAVING freq >= min_count AND docs >= min_docs
)

SELECT
    _moments.* EXCLUDE (_times, _squares, _products, _pull_up, _pull_down),
    _times / freq / variance AS slope,
    greatest(
        sqrt(_design_effect(freq, n, _squares, _products, size_squares) / freq / variance),
        -- Otherwise a burst in one document, far in time from the rest, would be a trend.
        if(slope > 0, _pull_up, -_pull_down) / freq / variance
    ) AS standard_error,
    greatest(slope - t * standard_error, 0) + least(slope + t * standard_error, 0) AS robust_slope,
    per
FROM _moments, _all_time;
