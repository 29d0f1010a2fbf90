-- One row per part of speech of some _lemma_uses, the commonest first: a `pos` that chooses it, and its `uses`. Tags
-- such as NN and NNS are one, which their common beginning and a * choose. One that every lemma has comes before the
-- others, and an auxiliary, which has no collocates, after them.
CREATE OR REPLACE MACRO _tag_classes(tokens) AS TABLE
SELECT if(count(DISTINCT tag) > 1, left(min(tag), 2) || '*', min(tag)) AS pos, count(*) AS uses
FROM (SELECT word, pos AS tag FROM query_table(tokens) WHERE pos IS NOT NULL)
GROUP BY left(tag, 2), translate(_word_class(tag, ''), 'EX', 'VV')
ORDER BY count(DISTINCT word) DESC, bool_or(_word_class(tag, '') = 'X'), uses DESC, pos;
