-- Every estimator's p for each r of a training source: estimator, bin, r, p, objection.
-- Those that need held-out text take it from the training source. `vocabulary` is a (word, freq) relation.
CREATE OR REPLACE MACRO _rival_estimates(train, vocabulary, ngram) AS TABLE
WITH _rival_bins AS MATERIALIZED (
    SELECT pow(count(*), ngram) AS possible FROM query_table(vocabulary)
),

_train_spectrum AS MATERIALIZED (
    SELECT * FROM freq_of_freq(ngram, train, (SELECT shared.possible FROM _rival_bins AS shared))
),

_train_halves AS MATERIALIZED (
    SELECT * FROM split_sentences(train)
),

_first_half AS (
    SELECT * FROM _train_halves WHERE part = 1
),

_second_half AS (
    SELECT * FROM _train_halves WHERE part = 2
),

_half_held_out AS (
    SELECT * FROM held_out('_first_half', '_second_half', ngram, (SELECT shared.possible FROM _rival_bins AS shared))
),

_half_deleted AS (
    SELECT * FROM deleted('_first_half', '_second_half', ngram, (SELECT shared.possible FROM _rival_bins AS shared))
),

_half_tuned AS MATERIALIZED (
    SELECT alpha
    FROM tune_lidstone('_first_half', '_second_half', ngram, (SELECT shared.possible FROM _rival_bins AS shared))
)

SELECT * FROM _count_estimates('_train_spectrum', 0.5)
UNION ALL BY NAME
SELECT 'tuned_lidstone' AS estimator, r, p
FROM _additive('_train_spectrum', (SELECT tuned.alpha FROM _half_tuned AS tuned))
UNION ALL BY NAME
SELECT 'held_out' AS estimator, r, p FROM _transferred('_half_held_out', '_train_spectrum')
UNION ALL BY NAME
SELECT 'deleted' AS estimator, r, p FROM _transferred('_half_deleted', '_train_spectrum')
UNION ALL BY NAME
SELECT 'enhanced_good_turing' AS estimator, bin, r, n_r, p, objection
FROM _enhanced_good_turing(train, vocabulary)
WHERE ngram = 2;
