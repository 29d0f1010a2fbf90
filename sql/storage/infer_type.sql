-- For each column in _cells, the type that all its strings have.
-- Numbers with a leading zero, such as postcodes, stay text.
SELECT
    place,
    CASE
        WHEN bool_and(regexp_full_match(cell, '0|-?[1-9]\d{0,17}')) THEN 'BIGINT'
        WHEN bool_and(regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d\d?)?')) THEN 'DOUBLE'
        WHEN bool_and(lower(cell) IN ('true', 'false')) THEN 'BOOLEAN'
        WHEN bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d') AND try_cast(cell AS DATE) IS NOT NULL) THEN 'DATE'
        WHEN bool_and(
            regexp_full_match(cell, '\d{4}-\d\d-\d\d([ T][\d:.]+)?') AND try_cast(cell AS TIMESTAMP) IS NOT NULL
        ) THEN 'TIMESTAMP'
        ELSE 'VARCHAR'
    END AS inferred
FROM _cells
GROUP BY place;
