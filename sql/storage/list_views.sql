-- The views of the current database.
SELECT 'VIEW' AS kind, lower(view_name) AS name, comment
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal;
