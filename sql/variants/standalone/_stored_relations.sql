-- Nothing is stored.
CREATE OR REPLACE MACRO _stored_relations() AS TABLE
SELECT NULL::VARCHAR AS relation, NULL::VARCHAR AS collocate, NULL::BIGINT AS n2 WHERE FALSE;
