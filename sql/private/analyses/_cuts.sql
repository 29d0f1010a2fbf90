-- One row per cut of an (ids, freq, docs) candidate into two parts, counted as a pair: ids, docs, cut, n12, n1, n2, n.
-- `parts` has the (ids, freq) of each part, single words too.
CREATE OR REPLACE MACRO _cuts(candidates, parts, lexicon) AS TABLE
SELECT
    whole.ids,
    whole.docs,
    cut,
    whole.freq AS n12,
    before_cut.freq AS n1,
    after_cut.freq AS n2,
    (SELECT sum(freq)::BIGINT FROM query_table(lexicon)) AS n
FROM (SELECT *, unnest(range(1, len(ids))) AS cut FROM query_table(candidates)) AS whole
INNER JOIN query_table(parts) AS before_cut ON list_slice(whole.ids, 1, cut) = before_cut.ids
INNER JOIN query_table(parts) AS after_cut ON list_slice(whole.ids, cut + 1, -1) = after_cut.ids;
