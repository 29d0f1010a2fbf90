-- The rows of lidstone for a source, with the `alpha` that tune_lidstone finds on its odd and even sentences.
CREATE OR REPLACE MACRO _tuned_lidstone(source, ngram, bins) AS TABLE
WITH _tuning_parts AS MATERIALIZED (SELECT * FROM split_sentences(source)),

_tuning_odd AS (SELECT * FROM _tuning_parts WHERE part = 1),

_tuning_even AS (SELECT * FROM _tuning_parts WHERE part = 2),

_tuned AS MATERIALIZED (SELECT alpha FROM tune_lidstone('_tuning_odd', '_tuning_even', ngram, bins)),

_whole_spectrum AS (SELECT * FROM freq_of_freq(ngram, source, bins))

SELECT * FROM _additive('_whole_spectrum', (SELECT best.alpha FROM _tuned AS best)), _tuned ORDER BY r;
