-- The places of a source that follow a number: doc_id, sentence_id, position.
CREATE OR REPLACE MACRO _after_numbers(source) AS TABLE
SELECT doc_id, sentence_id, position + 1 AS position
FROM _cased_ids(source)
SEMI JOIN (SELECT id FROM _cased_lexicon(source) WHERE regexp_full_match(word, '\d([\d.,/-]*\d)?')) USING (id);
