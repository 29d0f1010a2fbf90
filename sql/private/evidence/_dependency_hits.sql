-- The hits that a row of `dependency_collocations` counts, each from the head to its dependent or back.
CREATE OR REPLACE MACRO _dependency_hits(head_word, dependent_word, relation, head_pos, dependent_pos, source) AS TABLE
WITH _linked_ends AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, word, coalesce(pos, '') AS tag, head, deprel
    FROM _source(source)
    WHERE word IN (head_word, dependent_word)
)

SELECT
    dependent.doc_id,
    dependent.sentence_id,
    least(governor.position, dependent.position) AS first_position,
    greatest(governor.position, dependent.position) AS last_position
FROM _linked_ends AS dependent
INNER JOIN _linked_ends AS governor ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
WHERE
    governor.word = head_word AND governor.tag GLOB head_pos
    AND dependent.word = dependent_word AND dependent.tag GLOB dependent_pos AND dependent.deprel GLOB relation;
