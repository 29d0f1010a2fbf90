-- One row per distinct `position` of `places`, with the attributes of the shortest span around it that has each.
-- `marked` has first_position, last_position and the attributes.
CREATE OR REPLACE MACRO _attributes_at(places, marked) AS TABLE
SELECT
    _position,
    arg_min(
        COLUMNS(* EXCLUDE (_position, first_position, last_position)), [last_position - first_position, -first_position]
    ) AS "\0"  -- noqa: RF05
FROM (SELECT DISTINCT position AS _position FROM query_table(places))
LEFT JOIN query_table(marked) ON _position BETWEEN first_position AND last_position
GROUP BY _position;
