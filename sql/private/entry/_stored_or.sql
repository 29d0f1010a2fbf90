-- The relation `counted` or, if the source is the whole corpus as `view_name` and `applies`, the table that stores it.
-- Both tests are settled before the query is planned, so the other of the two is never read.
CREATE OR REPLACE MACRO _stored_or(source, table_name, counted, applies := TRUE, view_name := 'tokens') AS TABLE
WITH _no_table AS (
    SELECT NULL AS _nothing WHERE FALSE
)

SELECT * EXCLUDE (_nothing)
FROM (
    SELECT *, NULL AS _nothing FROM query_table(counted) WHERE NOT (_is_whole(source, view_name) AND applies)
    UNION ALL BY NAME
    SELECT *
    FROM query_table(if(_may_be_whole(source, view_name), table_name, '_no_table'))
    WHERE _is_whole(source, view_name) AND applies
);
