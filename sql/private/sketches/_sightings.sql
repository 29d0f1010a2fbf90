-- One row per link of a word with one of these lemmas and this tag: a hit from one of its ends to the other, with
-- word, relation, collocate, collocate_position, and the positions where its sentence `starts` and `ends`.
CREATE OR REPLACE MACRO _sightings(lemmas, tags, parsed) AS TABLE
WITH _their_sentences AS MATERIALIZED (
    SELECT doc_id, sentence_id, position, lemma, pos, head, deprel
    FROM query_table(parsed)
    SEMI JOIN (SELECT doc_id, sentence_id FROM query_table(parsed) WHERE list_contains(lemmas, lemma))
        USING (doc_id, sentence_id)
),

_their_links AS MATERIALIZED (
    SELECT *
    FROM _grammar_links('_their_sentences')
    WHERE list_contains(lemmas, head_lemma) OR list_contains(lemmas, dependent_lemma)
)

SELECT
    doc_id,
    sentence_id,
    least(head_position, dependent_position) AS first_position,
    greatest(head_position, dependent_position) AS last_position,
    word,
    relation,
    collocate,
    if(word = head_lemma AND relation = of_head, dependent_position, head_position) AS collocate_position,
    starts,
    ends
FROM _both_ways('_their_links')
INNER JOIN (
    SELECT doc_id, sentence_id, min(position) AS starts, max(position) AS ends FROM _their_sentences GROUP BY ALL
) USING (doc_id, sentence_id)
WHERE list_contains(lemmas, word) AND coalesce(tag, '') GLOB coalesce(tags::VARCHAR, '*');
