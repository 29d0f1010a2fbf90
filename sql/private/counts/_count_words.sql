-- The definition of a word's count. Spark runs this body too, so it keeps to SQL that sqlglot translates.
CREATE OR REPLACE MACRO _count_words(source) AS TABLE
SELECT word, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM query_table(source)
WHERE word IS NOT NULL
GROUP BY word;
