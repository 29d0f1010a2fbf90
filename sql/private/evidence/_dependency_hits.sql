-- The hits that a row of `dependency_collocations` counts, each from the head to its dependent or back.
CREATE OR REPLACE MACRO _dependency_hits(head_word, dependent_word, relation, head_pos, dependent_pos, spelled) AS TABLE
WITH _linked_ends AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, word, pos, head, deprel
    FROM query_table(spelled)
    WHERE word IN (head_word, dependent_word)
)

SELECT doc_id, sentence_id, first_position, last_position
FROM _dependency_pairs('_linked_ends', relation, head_pos, dependent_pos)
WHERE w1 = head_word AND w2 = dependent_word;
