-- The rows of lidstone for a source, with the `alpha` that tune_lidstone finds on its odd and even sentences.
CREATE OR REPLACE MACRO _tuned_lidstone(source, ngram, bins) AS TABLE
WITH _tuned AS MATERIALIZED (SELECT alpha FROM tune_lidstone(source, NULL, ngram, bins)),

_whole_spectrum AS (SELECT * FROM freq_of_freq(ngram, source, bins))

SELECT * FROM _additive('_whole_spectrum', (SELECT best.alpha FROM _tuned AS best)), _tuned ORDER BY r;
