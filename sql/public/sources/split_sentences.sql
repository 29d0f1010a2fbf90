-- A source with one more column, `part`, that deals its sentences out in turn to parts 1, 2, ... `parts`.
CREATE OR REPLACE MACRO split_sentences(source := 'tokens', parts := 2) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (SELECT * FROM _spelled('_source_ids', '_source_lexicon'))

SELECT token.doc_id, token.sentence_id, position, word, (sentence.place - 1) % parts + 1 AS part
FROM _source_words AS token
INNER JOIN _sentences('_source_ids') AS sentence
    ON token.doc_id = sentence.doc_id AND token.sentence_id = sentence.sentence_id;
