-- The definition of a pair's count. Spark runs this body too, so it keeps to SQL that sqlglot translates.
CREATE OR REPLACE MACRO _count_pairs(source) AS TABLE
WITH _neighbours AS (
    SELECT
        doc_id,
        word AS w1,
        lead(word) OVER (PARTITION BY doc_id, sentence_id ORDER BY position) AS w2,
        lead(position) OVER (PARTITION BY doc_id, sentence_id ORDER BY position) - position AS distance
    FROM query_table(source)
    WHERE word IS NOT NULL
)

SELECT w1, w2, count(*) AS n12, count(DISTINCT doc_id) AS docs
FROM _neighbours
WHERE distance = 1
GROUP BY w1, w2;
