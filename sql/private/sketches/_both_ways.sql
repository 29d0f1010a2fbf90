-- Each of some _grammar_links as its head sees it, and as its dependent does: word, tag, relation, collocate.
-- "More and more" is one sighting.
CREATE OR REPLACE MACRO _both_ways(links) AS TABLE
SELECT *, head_lemma AS word, head_pos AS tag, of_head AS relation, dependent_lemma AS collocate
FROM query_table(links)
UNION ALL
SELECT *, dependent_lemma AS word, dependent_pos AS tag, of_dependent AS relation, head_lemma AS collocate
FROM query_table(links)
WHERE of_head <> of_dependent OR head_lemma <> dependent_lemma;
