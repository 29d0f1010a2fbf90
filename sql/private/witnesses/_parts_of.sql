-- One row per document of a relation with `doc_id`: its value in the column of this name, as `part`.
CREATE OR REPLACE MACRO _parts_of(metadata, column_name) AS TABLE
SELECT doc_id, any_value(part) AS part
FROM (SELECT DISTINCT doc_id, part FROM _column_of(metadata, column_name))
GROUP BY doc_id
HAVING _applies(
    CASE
        WHEN count(*) > 1
            THEN format('The document {} has several values of {}. Give each its own doc_id.', doc_id, column_name)
    END
);
