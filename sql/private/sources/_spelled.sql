-- Tokens with their `word`.
CREATE OR REPLACE MACRO _spelled(ids, lexicon) AS TABLE
SELECT entry.word, token.* FROM query_table(ids) AS token INNER JOIN query_table(lexicon) AS entry USING (id);
