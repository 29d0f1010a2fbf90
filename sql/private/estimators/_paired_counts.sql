-- One row per n-gram of either source: words, its count r in `train`, and its count c in `other`.
CREATE OR REPLACE MACRO _paired_counts(train, other, ngram) AS TABLE
SELECT
    coalesce(in_train.words, in_other.words) AS words,
    coalesce(in_train.freq, 0) AS r,
    coalesce(in_other.freq, 0) AS c
FROM ngram_counts(ngram, train) AS in_train
FULL JOIN ngram_counts(ngram, other) AS in_other ON in_train.words = in_other.words;
