-- A relation that DuckDB now takes for tiny, as it comes from an aggregate. A join then hashes it, and not the text.
CREATE OR REPLACE MACRO _few(entries) AS TABLE
SELECT unnest(one) FROM (SELECT unnest(list(entry)) AS one FROM query_table(entries) AS entry);
