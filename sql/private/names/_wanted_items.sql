-- The rows of a relation whose `word`, of `ngram` words, the choice of `names` lists, as judged in a source. Those that
-- it has under `min_count` times are taken for no names.
CREATE OR REPLACE MACRO _wanted_items(items, source, ngram, min_count, names) AS TABLE
WITH _judged_items AS (
    SELECT *
    FROM query_table(items)
    WHERE _wants_names(names) = (word IN (SELECT named.word FROM names(source, ngram, min_count) AS named))
)

SELECT * FROM query_table(coalesce(_if_names(names, '_judged_items'), items));
