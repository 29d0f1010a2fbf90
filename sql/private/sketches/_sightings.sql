-- One row per link of a word with one of these lemmas and this tag: a hit from one of its ends to the other, with
-- word, relation, collocate, whether that `may_be_head` there, and where its sentence `starts` and `ends`.
CREATE OR REPLACE MACRO _sightings(lemmas, tags, parsed) AS TABLE
WITH _their_sentences AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, lemma, pos, head, deprel
    FROM query_table(parsed)
    SEMI JOIN (SELECT doc_id, sentence_id FROM query_table(parsed) WHERE list_contains(lemmas, lemma))
        USING (doc_id, sentence_id)
),

_their_links AS MATERIALIZED (
    SELECT
        dependent.* RENAME (lemma AS dependent_lemma, pos AS dependent_pos),
        governor.lemma AS head_lemma,
        governor.pos AS head_pos
    FROM _dependents('_their_sentences') AS dependent
    INNER JOIN _their_sentences AS governor ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
    WHERE list_contains(lemmas, governor.lemma) OR list_contains(lemmas, dependent.lemma)
)

SELECT
    doc_id,
    sentence_id,
    least(head, position) AS first_position,
    greatest(head, position) AS last_position,
    word,
    relation,
    collocate,
    relation = of_dependent AS may_be_head,
    starts,
    ends
FROM _both_ways('_their_links')
INNER JOIN (
    SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends FROM _their_sentences GROUP BY ALL
) USING (doc_id, sentence_id)
WHERE list_contains(lemmas, word) AND collocate IS NOT NULL AND coalesce(tag, '') GLOB coalesce(tags::VARCHAR, '*');
