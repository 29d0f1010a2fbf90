-- One row per adjacent pair of the words of an (id, word) list: doc_id, sentence_id, position, is_repeated, w1, w2.
-- These are the _runs of two. The stored text knows each token's next word, and needs no sort to find them.
CREATE OR REPLACE MACRO _neighbours(ids, lexicon, listed) AS TABLE
WITH _paired_ids AS MATERIALIZED (SELECT * FROM _renumbering(lexicon, listed)),

_tokens_to_sort AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, is_repeated, new_id AS word
    FROM _streamed(ids)
    INNER JOIN _paired_ids USING (id)
    WHERE typeof(_next_id) <> 'INTEGER'
)

SELECT doc_id, sentence_id, position, is_repeated, w1, w2 FROM _ngrams('_tokens_to_sort', 2)
UNION ALL
SELECT doc_id, sentence_id, position, is_repeated, one.new_id AS w1, other.new_id AS w2
FROM _streamed(ids) AS token
INNER JOIN _paired_ids AS one ON token.id = one.id
INNER JOIN _paired_ids AS other ON token._next_id = other.id
WHERE typeof(token._next_id) = 'INTEGER';
