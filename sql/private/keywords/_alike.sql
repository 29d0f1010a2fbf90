-- The rows of a lexicon or a list, with their `word` as some _differences say. One that is cut has a row for each
-- piece.
CREATE OR REPLACE MACRO _alike(entries, differences) AS TABLE
WITH _in_one_case AS NOT MATERIALIZED (
    SELECT
        entry.* REPLACE (if(folds, fold_case(word), word) AS word),
        CASE WHEN cuts THEN nullif(regexp_extract(word, '\pL(' || _clitic() || ')$', 1), '') END AS _ending
    FROM query_table(entries) AS entry, query_table(differences)
)

SELECT * EXCLUDE (_ending) REPLACE (if(_ending IS NULL, word, left(word, -length(_ending))) AS word) FROM _in_one_case
UNION ALL
SELECT * EXCLUDE (_ending) REPLACE (right(word, length(_ending)) AS word)
FROM _in_one_case
SEMI JOIN (SELECT 1 FROM query_table(differences) WHERE cuts) ON TRUE
WHERE _ending IS NOT NULL;
