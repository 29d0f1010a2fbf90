-- One row per word of a (word_id, word) relation that is the same as another in lower case: word_id, and the lowest id
-- of those as lower_id.
CREATE OR REPLACE MACRO _case_classes(vocabulary) AS TABLE
WITH _folded AS MATERIALIZED (
    SELECT word_id, fold_case(word) AS folded FROM query_table(vocabulary)
),

_classes AS (
    SELECT folded, min(word_id) AS lower_id FROM _folded GROUP BY folded HAVING count(*) > 1
)

SELECT word_id, lower_id FROM _folded INNER JOIN _classes USING (folded);
