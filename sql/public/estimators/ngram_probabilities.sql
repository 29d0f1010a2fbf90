-- The probability of n-grams under an estimator: mle, laplace, lidstone, tuned_lidstone, held_out, deleted,
-- good_turing, simple_good_turing or enhanced_good_turing. One row per n-gram: words, r, p, in_vocabulary.
-- The n-grams are those of the source, or those in the list column `words` of the relation `candidates`, seen or not.
-- r is the count in the whole source. The p of held_out goes by the count in its odd sentences, and that of
-- deleted is the mean for the counts in its two parts.
-- An n-gram with an unknown word gets the p of an unseen one, though it lies outside the default bins.
-- Example: FROM ngram_probabilities() ORDER BY p DESC LIMIT 20
CREATE OR REPLACE MACRO ngram_probabilities(
    method := 'simple_good_turing', ngram := 2, source := 'tokens', candidates := NULL, bins := NULL, alpha := 0.5
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_every_word AS (SELECT * FROM _lexicon(source)),

_asked_words AS (SELECT * FROM _every_word WHERE word IN (SELECT unnest(words) FROM query_table(candidates))),

_bearing AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, word
    FROM _spelled('_source_ids', if(candidates IS NULL, '_every_word', '_asked_words'))
),

_asked AS MATERIALIZED (SELECT * FROM _asked_ngrams(candidates, '_bearing', ngram, source)),

_by_count AS (SELECT * FROM _count_probabilities('_asked', method, source, ngram, bins, alpha)),

_by_parts AS (SELECT * FROM _part_probabilities('_asked', '_bearing', method, source, ngram, bins)),

_by_bin AS (SELECT * FROM _binned_probabilities('_asked', source)),

_by_tuning AS (SELECT words, p FROM _asked INNER JOIN _tuned_lidstone(source, ngram, bins) USING (r))

SELECT _asked.words, r, p, in_vocabulary
FROM _asked
LEFT JOIN query_table(
    CASE
        WHEN _method_objection(method, ngram) IS NOT NULL THEN error(_method_objection(method, ngram))
        WHEN method IN ('held_out', 'deleted') THEN '_by_parts'
        WHEN method = 'enhanced_good_turing' THEN '_by_bin'
        WHEN method = 'tuned_lidstone' THEN '_by_tuning'
        ELSE '_by_count'
    END
) AS answered ON _asked.words = answered.words;
