-- The stored margins are from other rules, or missing, so they are counted for each query.
CREATE OR REPLACE MACRO _stored_relations() AS TABLE
SELECT * FROM _relation_margins('word_ids');
