-- What this connection has that another to the same database would lack.
SELECT
    current_setting('search_path') AS search_path,
    (SELECT count(*) FROM duckdb_variables()) AS variables,
    (SELECT count(*) FROM duckdb_tables() WHERE temporary) AS tables,
    (SELECT count(*) FROM duckdb_views() WHERE temporary) AS views;
