-- The _eight_word_runs and _edge_runs whose words occur more than once, with the `earlier_position` of the occurrence
-- before. That is NULL for the first.
CREATE OR REPLACE MACRO _shared_runs(stored) AS TABLE
WITH _by_fingerprint AS NOT MATERIALIZED (
    -- Sorting takes half the time of grouping, as most runs are the only one of their kind. With both positions in one
    -- number, it takes half the memory too.
    SELECT fingerprint, 256 * first_position + least(last_position - first_position, 255) AS place
    FROM (
        SELECT * FROM _eight_word_runs(stored)
        UNION ALL
        SELECT * FROM _edge_runs(stored)
    )
    ORDER BY fingerprint, place
),

_with_company AS NOT MATERIALIZED (
    SELECT *, lag(fingerprint) OVER () = fingerprint AS is_later, lag(place) OVER () AS previous
    FROM _by_fingerprint
    QUALIFY is_later OR lead(fingerprint) OVER () = fingerprint
)

SELECT
    fingerprint,
    place >> 8 AS first_position,
    (place >> 8) + (place & 255) AS last_position,
    CASE WHEN is_later THEN previous >> 8 END AS earlier_position
FROM _with_company;
