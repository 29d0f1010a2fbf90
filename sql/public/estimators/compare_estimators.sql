-- Church and Gale's table for a source. Each estimator is trained on the odd sentences and tested on the even.
-- One row per estimator and r up to `max_r`: estimator, r, n_r, r_star, observed (the mean count in the test part,
-- scaled to the size of the training part), unseen_mass, observed_unseen_mass, and cross_entropy in bits.
-- An estimator that does not apply has NULLs and a `note`. The test part gives the vocabulary and nothing else.
-- Example: FROM compare_estimators()
CREATE OR REPLACE MACRO compare_estimators(source := 'tokens', ngram := 2, max_r := 9) AS TABLE
WITH _dealt_ngrams AS MATERIALIZED (SELECT * FROM _dealt_counts(source, ngram)),

_closed_vocabulary AS MATERIALIZED (SELECT w1 AS word, odd AS freq FROM _dealt_counts(source, 1)),

_closed_bins AS MATERIALIZED (SELECT pow(count(*), ngram) AS possible FROM _closed_vocabulary),

_seen_in_parts AS (SELECT odd AS r, even AS c, count(*) AS types FROM _dealt_ngrams GROUP BY r, c),

_train_and_test AS (SELECT * FROM _with_unseen('_seen_in_parts', '_closed_bins')),

_observed AS MATERIALIZED (SELECT r, n_r, c_r, total, other_total FROM _held_out('_train_and_test')),

_seen_in_halves AS (SELECT first_half AS r, odd - first_half AS c, count(*) AS types FROM _dealt_ngrams GROUP BY r, c),

_train_halves AS MATERIALIZED (SELECT * FROM _with_unseen('_seen_in_halves', '_closed_bins')),

_train_bigrams AS (SELECT w1, w2, odd AS r, even AS c FROM _dealt_ngrams),

_rivals AS (
    SELECT estimator, r, n_r, c_r, p, objection
    FROM _rival_estimates('_observed', '_train_halves')
    INNER JOIN _observed USING (r)
),

_bigram_rivals AS (
    SELECT * FROM _rivals
    UNION ALL
    SELECT 'enhanced_good_turing' AS estimator, r, n_r, c_r, p, objection
    FROM _enhanced_good_turing('_train_bigrams', '_closed_vocabulary', '_observed')
),

_per_count AS (
    SELECT
        estimator,
        r,
        max(objection) AS note,
        sum(n_r * CASE WHEN objection IS NULL THEN coalesce(p, 0) END) AS mass,
        sum(CASE WHEN objection IS NULL THEN if(c_r > 0, -c_r * log2(p), 0) END) AS bits
    FROM query_table(if(ngram = 2, '_bigram_rivals', '_rivals'))
    GROUP BY estimator, r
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
