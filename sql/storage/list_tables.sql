-- The tables of the current database.
SELECT 'TABLE' AS kind, lower(table_name) AS name, comment
FROM duckdb_tables()
WHERE database_name = current_database() AND schema_name = 'main';
