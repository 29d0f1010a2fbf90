-- Church and Gale's table for a source. Each estimator is trained on the odd sentences and tested on the even.
-- One row per estimator and r up to `max_r`: estimator, r, n_r, r_star, observed (the mean count in the test part,
-- scaled to the size of the training part), unseen_mass, observed_unseen_mass, and cross_entropy in bits.
-- An estimator that does not apply has NULLs and a `note`. The test part gives the vocabulary and nothing else.
CREATE OR REPLACE MACRO compare_estimators(source := 'tokens', ngram := 2, max_r := 9) AS TABLE
WITH _two_parts AS MATERIALIZED (
    SELECT * FROM split_sentences(source)
),

_train_part AS (
    SELECT * FROM _two_parts WHERE part = 1
),

_test_part AS (
    SELECT * FROM _two_parts WHERE part = 2
),

_closed_vocabulary AS MATERIALIZED (
    SELECT word, greatest(count(*) FILTER (WHERE part = 1), 0.5::DOUBLE) AS freq
    FROM _two_parts
    GROUP BY word
),

_closed_bins AS (
    SELECT pow(count(*), ngram) AS possible FROM _closed_vocabulary
),

_train_and_test AS MATERIALIZED (
    SELECT * FROM _paired_counts('_train_part', '_test_part', ngram)
),

_observed AS MATERIALIZED (
    SELECT * FROM _held_out_counts('_train_and_test', '_closed_bins')
),

_observed_by_bin AS (
    SELECT bin, r, sum(c) AS c_r
    FROM _binned_bigrams('_train_and_test', '_closed_vocabulary', '_train_part')
    WHERE ngram = 2
    GROUP BY bin, r
),

_per_count AS (
    SELECT
        estimator,
        _observed.r,
        max(objection) AS note,
        sum(coalesce(rival.n_r, _observed.n_r) * CASE WHEN objection IS NULL THEN coalesce(p, 0) END) AS mass,
        sum(
            CASE
                WHEN objection IS NOT NULL THEN NULL
                WHEN rival.bin IS NULL AND _observed.c_r > 0 THEN -_observed.c_r * log2(p)
                WHEN binned.c_r > 0 THEN -binned.c_r * log2(p)
                ELSE 0
            END
        ) AS bits
    FROM _rival_estimates('_train_part', '_closed_vocabulary', ngram) AS rival
    INNER JOIN _observed ON rival.r = _observed.r
    LEFT JOIN _observed_by_bin AS binned ON rival.bin = binned.bin AND rival.r = binned.r
    GROUP BY estimator, _observed.r
),

_compared AS (
    SELECT
        estimator,
        r,
        n_r,
        total * mass / nullif(n_r, 0) AS r_star,
        total * c_r / other_total / nullif(n_r, 0) AS observed,
        max(mass) FILTER (WHERE r = 0) OVER each_estimator AS unseen_mass,
        max(c_r) FILTER (WHERE r = 0) OVER each_estimator / other_total AS observed_unseen_mass,
        round(sum(bits) OVER each_estimator / other_total, 10) AS cross_entropy,
        note
    FROM _per_count
    INNER JOIN _observed USING (r)
    WINDOW each_estimator AS (PARTITION BY estimator)
    QUALIFY r <= max_r
)

SELECT *
FROM _compared
-- Equal values can be rounded apart, so each is ranked as the lowest one that is next to it.
ORDER BY min(cross_entropy) OVER (ORDER BY cross_entropy RANGE 1e-9 PRECEDING), estimator, r;
