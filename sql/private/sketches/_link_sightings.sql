-- One row per link of some _lemma_uses among some _with_grammar: a hit from one of its ends to the other, with word,
-- relation, collocate, the `position` of that, its `own_position`, and the positions where its sentence `starts` and
-- `ends`. The links inside a phrase are left out.
CREATE OR REPLACE MACRO _link_sightings(uses, parsed) AS TABLE
WITH _their_links AS MATERIALIZED (SELECT * FROM _grammar_links(parsed)),

_from_each_end AS (
    SELECT
        *,
        if(word = head_lemma AND relation = of_head, head_position, dependent_position) AS own_position,
        head_position + dependent_position - own_position AS other_position
    FROM _both_ways('_their_links')
)

SELECT
    link.doc_id,
    link.sentence_id,
    least(head_position, dependent_position) AS first_position,
    greatest(head_position, dependent_position) AS last_position,
    used.word,
    relation,
    collocate,
    other_position AS position,
    own_position,
    starts,
    ends
FROM _from_each_end AS link
INNER JOIN query_table(uses) AS used ON link.doc_id = used.doc_id AND link.own_position = used.position
INNER JOIN (
    SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends FROM query_table(parsed) GROUP BY ALL
) AS sentence ON link.doc_id = sentence.doc_id AND link.sentence_id = sentence.sentence_id
WHERE fold_case(link.word) = fold_case(own_lemma) AND other_position NOT BETWEEN opens AND closes;
