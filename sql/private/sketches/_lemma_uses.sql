-- One row per token of some _with_grammar that has one of a list of `lemmas`, in any case: doc_id, position, pos, and
-- the lemma as it is listed, as `word`.
CREATE OR REPLACE MACRO _lemma_uses(lemmas, parsed) AS TABLE
SELECT doc_id, position, pos, typed AS word
FROM query_table(parsed)
INNER JOIN unnest(lemmas) AS asked (typed) ON fold_case(lemma) = fold_case(nfc_normalize(typed));
