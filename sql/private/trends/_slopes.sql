-- One row per `item` of some counts _per_witness in a _timeline: item, freq, docs, slope, its `standard_error`,
-- robust_slope, per and witnesses.
CREATE OR REPLACE MACRO _slopes(counts, timeline, confidence, min_count, min_docs) AS TABLE
WITH _all_time AS MATERIALIZED (
    SELECT
        any_value(per) AS per,
        sum(size)::DOUBLE AS n,
        sum(size * time * time ORDER BY doc_id, passage) / n AS variance,
        CASE
            WHEN _valid_confidence(confidence) THEN _student_t(greatest(count_if(size > repeated) - 2, 1), confidence)
        END AS t
    FROM query_table(timeline)
),

_shares AS (
    SELECT doc_id, passage, time, time / sqrt(variance) AS standard_time, size * time / n AS even_pull
    FROM query_table(timeline), _all_time
),

_moments AS MATERIALIZED (
    SELECT
        item,
        _exact_sum(k * standard_time) AS standard_times,
        -- The witnesses that pull hardest each way, less what they would if the item were spread evenly.
        max(k * time - even_pull) - (sum(k) - 1) * arg_max(even_pull, k * time - even_pull) AS pull_up,
        min(k * time - even_pull) - (sum(k) - 1) * arg_min(even_pull, k * time - even_pull) AS pull_down
    FROM query_table(counts)
    INNER JOIN _shares USING (doc_id, passage)
    GROUP BY item
    HAVING sum(k) >= min_count
),

_of_frequent_items AS (SELECT * FROM query_table(counts) SEMI JOIN _moments USING (item)),

_dated_tallies AS (SELECT * FROM _tallies('_of_frequent_items', timeline) WHERE docs >= min_docs),

_dated_size AS (SELECT * FROM _part_sizes(timeline))

SELECT
    item,
    freq,
    docs,
    standard_times / freq / sqrt(variance) AS slope,
    greatest(
        sqrt(design_effect / freq / variance),
        -- Otherwise a burst in one document, far in time from the rest, would be a trend.
        if(slope > 0, pull_up, -pull_down) / freq / variance
    ) AS standard_error,
    greatest(slope - t * standard_error, 0) + least(slope + t * standard_error, 0) AS robust_slope,
    per,
    witnesses
FROM _with_design_effects('_dated_tallies', '_dated_size')
INNER JOIN _moments USING (item)
CROSS JOIN _all_time;
