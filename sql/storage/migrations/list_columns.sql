-- The columns of the tables that take their names from the input.
SELECT table_name, list(lower(column_name)) AS names
FROM duckdb_columns()
WHERE database_name = current_database() AND schema_name = 'main' AND table_name IN ('_tokens', '_documents', '_spans')
GROUP BY table_name;
