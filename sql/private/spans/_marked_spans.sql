-- The spans that have any of a list of attributes: first_position, last_position, and those attributes.
CREATE OR REPLACE MACRO _marked_spans(attributes) AS TABLE
WITH _tried AS (
    SELECT
        first_position,
        last_position,
        COLUMNS(lambda column_name: list_contains(attributes, column_name)),
        coalesce(unpack(COLUMNS(lambda column_name: list_contains(attributes, column_name))::VARCHAR)) AS _any_value
    FROM _stored('_spans')
)

SELECT * EXCLUDE (_any_value) FROM _tried WHERE _any_value IS NOT NULL;
