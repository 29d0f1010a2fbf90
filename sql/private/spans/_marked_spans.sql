-- The spans that have any of a list of attributes: first_position, last_position, and those attributes. `_unset` is
-- always NULL, and lets this be bound where the corpus has none of them, so that the error can say so.
CREATE OR REPLACE MACRO _marked_spans(attributes) AS TABLE
WITH _tried AS (
    SELECT
        first_position,
        last_position,
        COLUMNS(lambda column_name: list_contains(attributes || ['_unset'], column_name)),
        coalesce(unpack(COLUMNS(lambda column_name: list_contains(attributes || ['_unset'], column_name))::VARCHAR))
            AS _any_value
    FROM (SELECT *, NULL::BOOLEAN AS _unset FROM _stored('_spans'))
),

_lacking AS (
    SELECT min(attribute) AS attribute
    FROM unnest(attributes) AS asked (attribute)
    WHERE attribute NOT IN (SELECT column_name FROM (DESCRIBE SELECT * FROM _stored('_spans')))  -- noqa: PRS
)

SELECT * EXCLUDE (_any_value) FROM _tried WHERE _any_value IS NOT NULL
UNION ALL BY NAME
SELECT NULL AS _unset
FROM _lacking
WHERE NOT _applies('No span has the attribute ''' || attribute || '''. The view `spans` has a column for each one.');
