-- The macros of the current database.
SELECT if(function_type = 'macro', 'MACRO', 'MACRO TABLE') AS kind, lower(function_name) AS name, comment
FROM duckdb_functions()
WHERE database_name = current_database() AND schema_name = 'main' AND function_type LIKE '%macro' AND NOT internal;
