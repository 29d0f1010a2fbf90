-- The tables of the current database with their stored columns and their keys to themselves.
-- DuckDB has loaded each after those that it refers to.
SELECT
    schema_name,
    table_name,
    (
        SELECT list(field.column_name ORDER BY field.column_index) FROM duckdb_columns() AS field
        WHERE field.table_oid = copied.table_oid AND NOT field.is_generated
    ) AS column_names,
    (
        SELECT list(list_zip(link.constraint_column_names, link.referenced_column_names))
        FROM duckdb_constraints() AS link
        WHERE link.table_oid = copied.table_oid AND lower(link.referenced_table) = lower(link.table_name)
    ) AS own_keys
FROM duckdb_tables() AS copied
WHERE database_name = current_database()
ORDER BY table_oid;
