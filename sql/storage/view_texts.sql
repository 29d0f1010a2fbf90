-- The statements that made the views of the current database.
SELECT lower(view_name) AS name, sql, comment
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal;
