-- The probability of n-grams under an estimator: mle, laplace, lidstone, held_out, deleted, good_turing,
-- simple_good_turing or enhanced_good_turing. One row per n-gram: words, r, p, in_vocabulary.
-- The n-grams are those of the source, or those in the list column `words` of the relation `candidates`, seen or not.
-- r is the count in the whole source. The p of held_out goes by the count in its odd sentences, and that of
-- deleted is the mean for the counts in its two parts.
-- An n-gram with an unknown word gets the p of an unseen one, though it lies outside the default bins.
CREATE OR REPLACE MACRO ngram_probabilities(
    method := 'simple_good_turing', ngram := 2, source := 'tokens', candidates := NULL, bins := NULL, alpha := 0.5
) AS TABLE
WITH _seen_ngrams AS (
    SELECT words, freq FROM ngram_counts(ngram, source)
),

_known_words AS (
    SELECT word, freq FROM word_counts(source)
),

_asked AS MATERIALIZED (
    SELECT wanted.words, coalesce(seen.freq, 0) AS r
    FROM (SELECT DISTINCT words FROM query_table(coalesce(candidates, '_seen_ngrams'))) AS wanted
    LEFT JOIN _seen_ngrams AS seen ON wanted.words = seen.words
    WHERE _applies(
        CASE
            WHEN len(wanted.words) <> ngram
                THEN wanted.words::VARCHAR || ' does not have ngram = ' || ngram || ' words.'
        END
    )
),

_lookup_spectrum AS (
    SELECT * FROM freq_of_freq(ngram, source, bins)
),

_lookup_bins AS (
    SELECT * FROM enhanced_good_turing(source)
),

_answered AS (
    SELECT words, p
    FROM _asked
    INNER JOIN _count_estimates('_lookup_spectrum', alpha) USING (r)
    WHERE
        method NOT IN ('held_out', 'deleted', 'enhanced_good_turing')
        AND CASE WHEN estimator = method THEN _applies(objection) END
    UNION ALL
    SELECT words, p FROM _part_probabilities('_asked', method, source, ngram, bins)
    WHERE method IN ('held_out', 'deleted')
    UNION ALL
    -- An unknown word can lead outside every bin, and then the nearest one serves.
    SELECT words, arg_min(p, (abs(binned.bin - _lookup_bins.bin), _lookup_bins.bin)) AS p
    FROM _binned_bigrams('_asked', '_known_words', source) AS binned
    INNER JOIN _lookup_bins ON binned.r = _lookup_bins.r
    WHERE method = 'enhanced_good_turing'
    GROUP BY words
),

_with_unknown_word AS (
    SELECT DISTINCT words
    FROM (SELECT words, unnest(words) AS word FROM _asked WHERE r = 0)
    ANTI JOIN _known_words USING (word)
)

SELECT _asked.words, r, p, _with_unknown_word.words IS NULL AS in_vocabulary
FROM _asked
LEFT JOIN _answered ON _asked.words = _answered.words
LEFT JOIN _with_unknown_word ON _asked.words = _with_unknown_word.words
WHERE _applies(_method_objection(method, ngram));
