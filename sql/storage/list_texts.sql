-- The SQL and the comment of each view, macro and index of the current database.
SELECT sql, comment FROM duckdb_views() WHERE database_name = current_database() AND NOT internal
UNION ALL
SELECT macro_definition, comment FROM duckdb_functions() WHERE database_name = current_database() AND NOT internal
UNION ALL
SELECT sql, comment FROM duckdb_indexes() WHERE database_name = current_database();
