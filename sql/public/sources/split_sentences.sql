-- A source with one more column, `part`, that deals its sentences out in turn to parts 1, 2, ... `parts`.
CREATE OR REPLACE MACRO split_sentences(source := 'tokens', parts := 2) AS TABLE
WITH _undealt AS NOT MATERIALIZED (
    SELECT * FROM _places(source)
)

SELECT token.doc_id, token.sentence_id, position, word, (sentence.place - 1) % parts + 1 AS part
FROM _source(source) AS token
INNER JOIN _sentences('_undealt') AS sentence
    ON token.doc_id = sentence.doc_id AND token.sentence_id = sentence.sentence_id;
