-- The _eight_word_runs and _edge_runs whose words occur more than once, with the `earlier_position` of the occurrence
-- before. That is NULL for the first.
CREATE OR REPLACE MACRO _shared_runs(stored) AS TABLE
WITH _by_fingerprint AS NOT MATERIALIZED (
    -- Sorting takes half the time of grouping, as most runs are the only one of their kind. These types fit in
    -- DuckDB's 16-byte sort key, which halves the memory.
    SELECT
        fingerprint,
        coalesce(
            try_cast(first_position AS UINTEGER), error('Repeats can be found in up to 4 billion tokens.')
        ) AS place,
        least(last_position - first_position, 255)::UTINYINT AS reach
    FROM (
        SELECT * FROM _eight_word_runs(stored)
        UNION ALL
        SELECT * FROM _edge_runs(stored)
    )
    ORDER BY fingerprint, place, reach
),

_with_company AS NOT MATERIALIZED (
    SELECT *, lag(fingerprint) OVER () = fingerprint AS is_later, lag(place) OVER () AS previous
    FROM _by_fingerprint
    QUALIFY is_later OR lead(fingerprint) OVER () = fingerprint
)

SELECT
    fingerprint,
    place::BIGINT AS first_position,
    place::BIGINT + reach AS last_position,
    CASE WHEN is_later THEN previous::BIGINT END AS earlier_position
FROM _with_company;
