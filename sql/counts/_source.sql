-- The four columns of a source. A NULL word is a gap.
CREATE OR REPLACE MACRO _source(source) AS TABLE
SELECT doc_id, sentence_id, position, word::VARCHAR AS word
FROM query_table(source)
WHERE word IS NOT NULL;
