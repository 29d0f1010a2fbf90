-- The (doc_id, part) rows of a relation, or none for NULL.
CREATE OR REPLACE MACRO _or_no_parts(parts) AS TABLE
WITH _no_parts AS (SELECT NULL AS doc_id, NULL AS part WHERE FALSE)

SELECT doc_id, part FROM query_table(coalesce(parts, '_no_parts'));
