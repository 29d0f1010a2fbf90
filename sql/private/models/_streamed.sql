-- A relation with `ids`, which DuckDB now takes for huge. A join then streams it and hashes the other side.
-- Left to itself, it guesses that each filter keeps a fifth, and would hash a whole model to look up its few words.
CREATE OR REPLACE MACRO _streamed(ngrams) AS TABLE
SELECT * FROM query_table(ngrams)
UNION ALL BY NAME
(SELECT never::VARCHAR AS ids FROM range(100000000000) AS numbers (never) LIMIT (SELECT 0));
