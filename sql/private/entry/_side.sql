-- One side of `keywords`, a source or a frequency list, with the columns of both. Those that it lacks are NULL.
CREATE OR REPLACE MACRO _side(relation) AS TABLE
SELECT * FROM query_table(relation)
UNION ALL BY NAME
SELECT NULL AS doc_id, NULL AS sentence_id, NULL::BIGINT AS position, NULL AS freq, NULL AS docs WHERE FALSE;
