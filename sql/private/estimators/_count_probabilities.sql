-- The probability of some _asked_ngrams under one of the _count_estimates: words, p.
CREATE OR REPLACE MACRO _count_probabilities(asked, method, source, ngram, bins, alpha) AS TABLE
WITH _lookup_spectrum AS (
    SELECT * FROM freq_of_freq(ngram, source, bins)
)

SELECT words, p
FROM query_table(asked)
INNER JOIN _count_estimates('_lookup_spectrum', alpha) USING (r)
WHERE CASE WHEN estimator = method THEN _applies(objection) END;
