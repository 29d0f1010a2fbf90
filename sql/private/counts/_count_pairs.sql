-- The definition of a pair's count. Spark runs this body too.
CREATE OR REPLACE MACRO _count_pairs(numbered) AS TABLE
SELECT w1, w2, count(*) AS n12, count(DISTINCT doc_id) AS docs
FROM _runs(numbered, 2)
WHERE w2 IS NOT NULL
GROUP BY w1, w2;
