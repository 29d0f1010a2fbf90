-- The doc_id of a relation, and its column of this name as `part`.
CREATE OR REPLACE MACRO _column_of(metadata, column_name) AS TABLE
SELECT doc_id, coalesce(*COLUMNS(lambda name: lower(name) IN (lower(column_name), '_no_value'))) AS part
FROM (SELECT *, NULL AS _no_value FROM query_table(metadata))
WHERE _applies(
    CASE
        WHEN NOT _has_column(metadata, [lower(column_name)])
            THEN format('There is no column {} in `metadata`, which by default is `documents`.', column_name)
    END
);
