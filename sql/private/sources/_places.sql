-- The _rows of a source's tokens, without its gaps or its other columns.
CREATE OR REPLACE MACRO _places(source) AS TABLE
SELECT doc_id, sentence_id, position, _word, _id, _kind
FROM _rows(source)
WHERE CASE WHEN _kind = 'word' THEN _word IS NOT NULL ELSE _id IS NOT NULL END;
