-- A source with one more column, `part`, that deals its sentences out in turn to parts 1, 2, ... `parts`.
CREATE OR REPLACE MACRO split_sentences(source := 'tokens', parts := 2) AS TABLE
-- Not through _source: DuckDB refuses a macro inside itself, and a view of this one is a source.
WITH _dealt AS (
    SELECT doc_id, sentence_id, (row_number() OVER (ORDER BY min(position), doc_id) - 1) % parts + 1 AS part
    FROM query_table(source)
    WHERE word IS NOT NULL
    GROUP BY doc_id, sentence_id
)

SELECT token.doc_id, token.sentence_id, position, word::VARCHAR AS word, _dealt.part
FROM query_table(source) AS token
INNER JOIN _dealt ON token.doc_id = _dealt.doc_id AND token.sentence_id = _dealt.sentence_id
WHERE word IS NOT NULL;
