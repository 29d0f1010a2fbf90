-- The annotations of a source's tokens. The corpus's own are read without their words, which is faster.
CREATE OR REPLACE MACRO _parsed_tokens(source) AS TABLE
SELECT doc_id, sentence_id, position, lemma, pos, head, deprel FROM _rows(source);
