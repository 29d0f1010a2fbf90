-- One row: the number of possible n-grams, from the vocabulary of two sources together unless `bins` is given.
CREATE OR REPLACE MACRO _joint_bins(train, other, ngram, bins) AS TABLE
SELECT coalesce(bins::DOUBLE, pow(count(*), ngram)) AS possible
FROM (
    SELECT word FROM word_counts(train)
    UNION
    SELECT word FROM word_counts(other)
);
