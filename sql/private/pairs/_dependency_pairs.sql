-- One row per link between _spelled tokens in a relation: doc_id, sentence_id, first_position, last_position,
-- is_repeated, the head as w1, and its dependent as w2.
CREATE OR REPLACE MACRO _dependency_pairs(spelled, relation, head_pos, dependent_pos) AS TABLE
SELECT
    dependent.doc_id,
    dependent.sentence_id,
    least(governor.position, dependent.position) AS first_position,
    greatest(governor.position, dependent.position) AS last_position,
    if(governor.position < dependent.position, governor.is_repeated, dependent.is_repeated) AS is_repeated,
    governor.word AS w1,
    dependent.word AS w2
FROM query_table(spelled) AS dependent
INNER JOIN query_table(spelled) AS governor ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
WHERE
    dependent.deprel GLOB relation
    AND coalesce(governor.pos, '') GLOB head_pos
    AND coalesce(dependent.pos, '') GLOB dependent_pos;
