-- The table of the estimator `method` for a source's n-grams, with the rows of the macro of that name: mle, laplace,
-- lidstone, good_turing, simple_good_turing, enhanced_good_turing, or held_out or deleted on odd and even sentences.
-- tuned_lidstone is lidstone with the alpha of tune_lidstone. Three more methods set estimators beside each other.
-- compare has one row for each, best first: estimator, cross_entropy, unseen_mass, observed_unseen_mass, note.
-- compare_by_count is compare_estimators. side_by_side has the five that need no held-out text: estimator, r, n_r,
-- r_star, p, and a `note` where one does not apply.
-- Example: FROM estimate('simple_good_turing', ngram := 2)
CREATE OR REPLACE MACRO estimate(
    method := 'simple_good_turing', source := 'tokens', ngram := 2, bins := NULL, alpha := 0.5, threshold := 10,
    z := 1.96
) AS TABLE
-- noqa: disable=LT08
WITH _its_spectrum AS MATERIALIZED (SELECT * FROM freq_of_freq(ngram, source, bins)),

_by_mle AS (SELECT * FROM mle('_its_spectrum')),
_by_laplace AS (SELECT * FROM laplace('_its_spectrum')),
_by_lidstone AS (SELECT *, alpha::DOUBLE AS alpha FROM lidstone('_its_spectrum', alpha)),
_by_tuned_lidstone AS (SELECT * FROM _tuned_lidstone(source, ngram, bins)),
_by_good_turing AS (SELECT * FROM good_turing('_its_spectrum', threshold)),
_by_simple_good_turing AS (SELECT * FROM simple_good_turing('_its_spectrum', z)),
_by_enhanced_good_turing AS (SELECT * FROM enhanced_good_turing(source)),
_by_held_out AS (SELECT * FROM held_out(source, NULL, ngram, bins)),
_by_deleted AS (SELECT * FROM deleted(source, NULL, ngram, bins)),
_by_compare_by_count AS (SELECT * FROM compare_estimators(source, ngram)),

_by_compare AS (
    SELECT estimator, cross_entropy, unseen_mass, observed_unseen_mass, note FROM compare_estimators(source, ngram, 0)
),

_by_side_by_side AS (
    SELECT
        estimator,
        r,
        n_r,
        if(objection IS NULL, p, NULL) * (SELECT sum(r * n_r) FROM _its_spectrum) AS r_star,
        if(objection IS NULL, p, NULL) AS p,
        objection AS note
    FROM _count_estimates('_its_spectrum', alpha)
    INNER JOIN (SELECT r, n_r FROM _by_mle) USING (r)
    ORDER BY r, estimator
)

-- Only the chosen one is planned.
SELECT * FROM query_table(
    CASE
        WHEN method IN ('compare', 'compare_by_count', 'side_by_side') OR _method_objection(method, ngram) IS NULL
            THEN '_by_' || method
        ELSE error(_method_objection(method, ngram))
    END
);
