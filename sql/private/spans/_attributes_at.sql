-- One row per distinct `position` of `places`, with the attributes of the shortest span around it that has each.
-- `marked` has some _marked_spans.
CREATE OR REPLACE MACRO _attributes_at(places, marked) AS TABLE
-- A join on ranges would be quadratic. Each span lies in one or two blocks of about its own size, so those are joined.
WITH _scaled AS MATERIALIZED (
    SELECT *, 2 * ceil(log2(last_position - first_position + 1) / 2)::BIGINT AS _scale FROM query_table(marked)
),

_span_blocks AS (
    SELECT *, unnest(range(first_position >> _scale, (last_position >> _scale) + 1)) AS _block FROM _scaled
),

_distinct_places AS MATERIALIZED (SELECT DISTINCT position AS _position FROM query_table(places)),

_place_blocks AS (
    SELECT _position, _scale, _position >> _scale AS _block
    FROM _distinct_places, (SELECT DISTINCT _scale FROM _scaled)
),

_around AS (
    SELECT * EXCLUDE (_scale, _block)
    FROM _place_blocks
    INNER JOIN _span_blocks USING (_scale, _block)
    WHERE _position BETWEEN first_position AND last_position
),

_of_shortest AS (
    SELECT
        _position,
        arg_min(
            COLUMNS(* EXCLUDE (_position, first_position, last_position)),
            ((last_position - first_position)::HUGEINT << 64) - first_position
        ) AS "\0"  -- noqa: RF05
    FROM _distinct_places
    LEFT JOIN _around USING (_position)
    GROUP BY _position
)

SELECT * EXCLUDE (_unset) FROM _of_shortest;
