-- Church and Gale's (1991) Enhanced Good-Turing for the bigrams of a source: Good-Turing within bins of
-- floor(3 log10(N p(x) p(y))), so that an unseen pair of common words is likelier than one of rare words.
-- One row per bin and r: bin, r, n_r, r_star, p, mass. Sparse bins lean on Simple Good-Turing.
-- Example: FROM enhanced_good_turing()
CREATE OR REPLACE MACRO enhanced_good_turing(source := 'tokens') AS TABLE
WITH _counted_vocabulary AS (SELECT w1 AS word, count(*) AS freq FROM _ngrams_of(source, 1) GROUP BY w1),

_counted_bigrams AS (SELECT w1, w2, count(*) AS n12 FROM _ngrams_of(source, 2) GROUP BY w1, w2),

_own_vocabulary AS MATERIALIZED (SELECT word, freq FROM _stored_or(source, '_words', '_counted_vocabulary')),

_own_bigrams AS (SELECT w1, w2, n12 AS r, 0 AS c FROM _stored_or(source, '_pairs', '_counted_bigrams')),

_own_spectrum AS MATERIALIZED (SELECT * FROM freq_of_freq(2, source))

SELECT * EXCLUDE (c_r, objection)
FROM _enhanced_good_turing('_own_bigrams', '_own_vocabulary', '_own_spectrum')
WHERE _applies(objection)
ORDER BY bin, r;
