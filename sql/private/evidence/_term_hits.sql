-- The hits that the `freq` of a word, or of a phrase of `ngram` words, counts in a keyword list or a word list.
CREATE OR REPLACE MACRO _term_hits(term, ngram, source) AS TABLE
-- A token may have a space in it, so the term is not split: its words are those that it contains.
WITH _term_pieces AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word
    FROM _source(source)
    WHERE CASE WHEN ngram = 1 THEN word = term ELSE contains(' ' || term || ' ', ' ' || word || ' ') END
)

SELECT doc_id, sentence_id, position AS first_position, position AS last_position
FROM _term_pieces
WHERE ngram = 1
UNION ALL
SELECT doc_id, sentence_id, position - ngram + 1 AS first_position, position AS last_position
FROM _histories('_term_pieces', ngram)
WHERE ngram > 1 AND _valid_ngram(ngram) AND len(words) = ngram AND array_to_string(words, ' ') = term;
