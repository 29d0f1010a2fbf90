-- One row per document of a relation with `doc_id` whose column of this name has a number or a date: doc_id, its
-- `instant`, and whether that `is_date`. A document with several, such as an author of many years, has their mean.
CREATE OR REPLACE MACRO _dates_of(metadata, column_name) AS TABLE
SELECT doc_id, avg(as_time(part)) AS instant, bool_or(try_cast(part::VARCHAR AS DOUBLE) IS NULL) AS is_date
FROM _column_of(metadata, column_name)
WHERE as_time(part) IS NOT NULL
GROUP BY doc_id;
