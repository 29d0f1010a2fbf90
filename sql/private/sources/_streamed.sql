-- A relation that DuckDB now takes for huge. A join then streams it and hashes the other side.
-- Left to itself, it guesses that each filter keeps a fifth, and would hash a whole text or model to look up its
-- few words. It gains a column `p`, unless it has one.
CREATE OR REPLACE MACRO _streamed(entries, guess := 100000000000) AS TABLE
SELECT * FROM query_table(entries)
UNION ALL BY NAME
(SELECT never::DOUBLE AS p FROM range(guess) AS numbers (never) LIMIT (SELECT 0)); -- noqa: AM09
