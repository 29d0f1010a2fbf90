-- One row per cut of a (run, freq, witnesses) candidate into two parts, counted as a pair: its other columns, cut, n12,
-- n1, n2, n. `parts` has the (run, freq) of each part, single words too.
CREATE OR REPLACE MACRO _cuts(candidates, parts, lexicon) AS TABLE
SELECT
    whole.* EXCLUDE (freq, p),
    whole.freq AS n12,
    before_cut.freq AS n1,
    after_cut.freq AS n2,
    (SELECT sum(freq)::BIGINT FROM query_table(lexicon)) AS n
FROM (SELECT *, unnest(range(1, len(run))) AS cut FROM _streamed(candidates)) AS whole
INNER JOIN query_table(parts) AS before_cut ON list_slice(whole.run, 1, cut) = before_cut.run
INNER JOIN query_table(parts) AS after_cut ON list_slice(whole.run, cut + 1, -1) = after_cut.run;
