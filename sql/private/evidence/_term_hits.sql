-- The hits that the `freq` of a word, or of a phrase of `ngram` words, counts in a keyword list or a word list.
CREATE OR REPLACE MACRO _term_hits(term, ngram, spelled) AS TABLE
-- A token may have a space in it, so the term is not split: its words are those that it contains.
WITH _term_pieces AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word
    FROM query_table(spelled)
    WHERE CASE WHEN ngram = 1 THEN word = term ELSE contains(' ' || term || ' ', ' ' || word || ' ') END
)

SELECT doc_id, sentence_id, position AS first_position, position + ngram - 1 AS last_position
FROM _ngrams('_term_pieces', ngram)
WHERE _valid_ngram(ngram) AND concat_ws(' ', w1, w2, w3, w4, w5, w6, w7, w8) = term;
