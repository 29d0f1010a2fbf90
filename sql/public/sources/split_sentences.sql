-- A source with one more column, `part`, that deals its sentences out in turn to parts 1, 2, ... `parts`.
-- Example: FROM split_sentences(parts := 10) WHERE part = 1
CREATE OR REPLACE MACRO split_sentences(source := 'tokens', parts := 2) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_words AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word FROM _spelled('_source_ids', '_source_lexicon')
)

SELECT doc_id, sentence_id, position, word, (place - 1) % parts + 1 AS part FROM _dealt('_source_words', source);
