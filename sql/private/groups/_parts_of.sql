-- One row per document of a relation with `doc_id`: its value in the column of this name, as `part`.
CREATE OR REPLACE MACRO _parts_of(metadata, column_name) AS TABLE
WITH _valued AS (
    SELECT DISTINCT doc_id, coalesce(*COLUMNS(lambda name: lower(name) IN (lower(column_name), '_no_value'))) AS part
    FROM (SELECT *, NULL AS _no_value FROM query_table(metadata))
)

SELECT doc_id, any_value(part) AS part
FROM _valued
GROUP BY doc_id
HAVING _applies(
    CASE
        WHEN NOT _has_column(metadata, [lower(column_name)])
            THEN format('There is no column {} in `metadata`, which by default is `documents`.', column_name)
        WHEN count(*) > 1
            THEN format('The document {} has several values of {}. Give each its own doc_id.', doc_id, column_name)
    END
);
