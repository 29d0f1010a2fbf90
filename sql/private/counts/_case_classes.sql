-- One row per word of a (word_id, word) relation that is the same as another in lower case: word_id, and the lowest id
-- of those as lower_id.
CREATE OR REPLACE MACRO _case_classes(vocabulary) AS TABLE
WITH _changed AS MATERIALIZED (
    SELECT word_id, fold_case(word) AS folded FROM query_table(vocabulary) WHERE folded <> word
),

_alike AS (
    SELECT word_id, folded FROM _changed
    UNION ALL
    SELECT word_id, word AS folded FROM query_table(vocabulary) SEMI JOIN _changed ON word = folded
)

SELECT unnest(members) AS word_id, list_min(members) AS lower_id
FROM (SELECT list(word_id) AS members FROM _alike GROUP BY folded HAVING count(*) > 1);
