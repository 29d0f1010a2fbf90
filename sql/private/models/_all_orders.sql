-- The rows of the relations that are named by `prefix` and each order up to `ngram`.
CREATE OR REPLACE MACRO _all_orders(prefix, ngram) AS TABLE
SELECT * FROM query_table(CASE WHEN _valid_ngram(ngram) THEN prefix || 1 END)
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 2, 2, 1)) WHERE ngram >= 2
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 3, 3, 1)) WHERE ngram >= 3
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 4, 4, 1)) WHERE ngram >= 4
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 5, 5, 1)) WHERE ngram >= 5
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 6, 6, 1)) WHERE ngram >= 6
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 7, 7, 1)) WHERE ngram >= 7
UNION ALL BY NAME
SELECT * FROM query_table(prefix || if(ngram >= 8, 8, 1)) WHERE ngram >= 8;
