-- The probability of n-grams under an estimator: mle, laplace, lidstone, held_out, deleted, good_turing,
-- simple_good_turing or enhanced_good_turing. One row per n-gram: words, r, p, in_vocabulary.
-- The n-grams are those of the source, or those in the list column `words` of the relation `candidates`, seen or not.
-- r is the count in the whole source. The p of held_out goes by the count in its odd sentences, and that of
-- deleted is the mean for the counts in its two parts.
-- An n-gram with an unknown word gets the p of an unseen one, though it lies outside the default bins.
CREATE OR REPLACE MACRO ngram_probabilities(
    method := 'simple_good_turing', ngram := 2, source := 'tokens', candidates := NULL, bins := NULL, alpha := 0.5
) AS TABLE
WITH _asked AS MATERIALIZED (
    SELECT * FROM _asked_ngrams(candidates, ngram, source)
),

_answered AS (
    SELECT words, p FROM _count_probabilities('_asked', method, source, ngram, bins, alpha)
    WHERE method NOT IN ('held_out', 'deleted', 'enhanced_good_turing')
    UNION ALL
    SELECT words, p FROM _part_probabilities('_asked', method, source, ngram, bins)
    WHERE method IN ('held_out', 'deleted')
    UNION ALL
    SELECT words, p FROM _binned_probabilities('_asked', source) WHERE method = 'enhanced_good_turing'
)

SELECT _asked.words, r, p, in_vocabulary
FROM _asked
LEFT JOIN _answered ON _asked.words = _answered.words
WHERE _applies(_method_objection(method, ngram));
