-- The definition of a pair's count. Spark runs this body too, so it keeps to SQL that sqlglot translates.
CREATE OR REPLACE MACRO _count_pairs(source) AS TABLE
WITH _neighbours AS (
    SELECT
        doc_id,
        word AS w1,
        sentence_id,
        lead(word) OVER (PARTITION BY doc_id ORDER BY sentence_id, position) AS w2,
        lead(sentence_id) OVER (PARTITION BY doc_id ORDER BY sentence_id, position) AS next_sentence_id,
        lead(position) OVER (PARTITION BY doc_id ORDER BY sentence_id, position) - position AS distance
    FROM query_table(source)
    WHERE word IS NOT NULL
)

SELECT w1, w2, count(*) AS n12, count(DISTINCT doc_id) AS docs
FROM _neighbours
WHERE distance = 1 AND next_sentence_id IS NOT DISTINCT FROM sentence_id
GROUP BY w1, w2;
