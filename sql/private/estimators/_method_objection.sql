-- Why an estimator of this name cannot give the probability of an n-gram, or NULL if it can.
CREATE OR REPLACE MACRO _method_objection(method, ngram) AS
CASE
    WHEN method = 'enhanced_good_turing'
        THEN CASE WHEN ngram <> 2 THEN 'Enhanced Good-Turing is for bigrams only. Use simple_good_turing.' END
    WHEN
        method NOT IN (
            'mle', 'laplace', 'lidstone', 'tuned_lidstone', 'held_out', 'deleted', 'good_turing', 'simple_good_turing'
        )
        THEN
            'There is no estimator ' || method || '. Choose mle, laplace, lidstone, tuned_lidstone, held_out, '
            || 'deleted, good_turing, simple_good_turing or enhanced_good_turing.'
END;
