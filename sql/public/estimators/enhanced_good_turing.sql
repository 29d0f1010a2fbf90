-- Church and Gale's (1991) Enhanced Good-Turing for the bigrams of a source: Good-Turing within bins of
-- floor(3 log10(N p(x) p(y))), so that an unseen pair of common words is likelier than one of rare words.
-- One row per bin and r: bin, r, n_r, r_star, p, mass. Sparse bins lean on Simple Good-Turing.
CREATE OR REPLACE MACRO enhanced_good_turing(source := 'tokens') AS TABLE
WITH _own_vocabulary AS (
    SELECT word, freq FROM word_counts(source)
)

SELECT * EXCLUDE (objection)
FROM _enhanced_good_turing(source, '_own_vocabulary')
WHERE _applies(objection)
ORDER BY bin, r;
