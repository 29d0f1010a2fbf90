-- One row per relation and collocate in a relation with annotations, with its count over all words: n2.
CREATE OR REPLACE MACRO _relation_margins(parsed) AS TABLE
WITH _link_counts AS MATERIALIZED (
    SELECT head_lemma, dependent_lemma, of_head, of_dependent, NULL AS head_pos, NULL AS dependent_pos, count(*) AS k
    FROM _grammar_links(parsed)
    GROUP BY head_lemma, dependent_lemma, of_head, of_dependent
)

SELECT relation, collocate, sum(k)::BIGINT AS n2 FROM _both_ways('_link_counts') GROUP BY relation, collocate;
