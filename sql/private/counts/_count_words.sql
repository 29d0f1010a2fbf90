-- The definition of a word's count. Spark runs this body too.
CREATE OR REPLACE MACRO _count_words(numbered) AS TABLE
SELECT word, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM query_table(numbered)
GROUP BY word;
