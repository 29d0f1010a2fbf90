-- A source with one more column, `part`, that deals its sentences out in turn to parts 1, 2, ... `parts`.
CREATE OR REPLACE MACRO split_sentences(source := 'tokens', parts := 2) AS TABLE
WITH _dealt AS (
    SELECT doc_id, sentence_id, (row_number() OVER (ORDER BY min(position), doc_id) - 1) % parts + 1 AS part
    FROM _source(source)
    GROUP BY doc_id, sentence_id
)

SELECT token.*, _dealt.part
FROM _source(source) AS token
INNER JOIN _dealt ON token.doc_id = _dealt.doc_id AND token.sentence_id = _dealt.sentence_id;
