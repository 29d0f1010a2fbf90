-- Each way to read one of the distinct _cells as a number or a truth value.
-- A leading zero, as in a postcode, makes no number.
CREATE TEMP TABLE _readings (
    place INTEGER,
    cell VARCHAR,
    reading VARCHAR,
    -- The type that the cell needs, and its value as plain text.
    kind VARCHAR,
    value VARCHAR,
    -- A cast would merge two cells that have one identity and differ in their detail.
    identity DOUBLE,
    detail VARCHAR
);

INSERT INTO _readings
WITH _numerals AS MATERIALIZED (
    SELECT
        place,
        cell,
        regexp_full_match(cell, '0|-?[1-9]\d{0,17}|-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d\d?)?') AS is_plain
    FROM _cells
    WHERE may_be_number AND regexp_full_match(cell, '[-−+\d.,eE\pZ]+')
),

_local AS (
    SELECT place, cell, replace(cell, '−', '-') AS signed
    FROM _numerals
    WHERE place IN (SELECT odd.place FROM _numerals AS odd WHERE NOT odd.is_plain)
),

_numbers AS (
    SELECT place, cell, 'plain' AS reading, cell AS number FROM _numerals WHERE is_plain
    UNION ALL
    SELECT place, cell, 'decimal point' AS reading, regexp_replace(signed, '[,\pZ]', '', 'g') AS number
    FROM _local
    WHERE regexp_full_match(signed, '-?(0|[1-9](\d{0,14}|\d{0,2}([,\pZ]\d{3}){1,4}))(\.\d+)?')
    UNION ALL
    SELECT
        place,
        cell,
        'decimal comma' AS reading,
        replace(regexp_replace(signed, '[.\pZ]', '', 'g'), ',', '.') AS number
    FROM _local
    WHERE regexp_full_match(signed, '-?(0|[1-9](\d{0,14}|\d{0,2}([.\pZ]\d{3}){1,4}))(,\d+)?')
)

SELECT
    place,
    cell,
    reading,
    if(regexp_full_match(number, '-?\d+'), 'BIGINT', 'DOUBLE') AS kind,
    number AS value,
    number::DOUBLE AS identity,
    number AS detail
FROM _numbers;

INSERT INTO _readings BY NAME
SELECT place, cell, 'truth' AS reading, 'BOOLEAN' AS kind, lower(cell) AS value
FROM _cells
WHERE may_be_number AND lower(cell) IN ('true', 'false');
