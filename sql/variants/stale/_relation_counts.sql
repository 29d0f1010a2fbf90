-- The stored margins are from other rules, or missing, so they are counted for each query.
CREATE OR REPLACE VIEW _relation_counts AS
SELECT * FROM _relation_margins('word_ids');
