-- A table of the current database, though a TEMP view of its name hides it.
CREATE OR REPLACE MACRO _own_table(table_name) AS TABLE
SELECT * FROM query_table('"' || replace(current_database(), '"', '""') || '".main.' || table_name);
