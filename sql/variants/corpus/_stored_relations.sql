-- The stored result of _relation_margins('word_ids').
CREATE OR REPLACE MACRO _stored_relations() AS TABLE
SELECT relation, collocate, n2 FROM _relation_counts;
