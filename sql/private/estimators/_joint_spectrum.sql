-- All that the held-out methods need. One row per count r in `train` and count c in `other`, with the number of
-- n-grams that have both as `types`. If `other` is NULL, the parts are the odd and the even sentences of `train`.
-- The row for two zeros makes up the `bins`, which by default come from the vocabulary of both parts.
CREATE OR REPLACE MACRO _joint_spectrum(train, other, ngram, bins) AS TABLE
WITH _of_one_source AS (SELECT odd AS r, even AS c FROM _dealt_counts(train, ngram)),

_of_two_sources AS (
    SELECT coalesce(in_train.freq, 0) AS r, coalesce(in_other.freq, 0) AS c
    FROM ngram_counts(ngram, train) AS in_train
    FULL JOIN ngram_counts(ngram, other) AS in_other ON in_train.words = in_other.words
),

_seen_jointly AS (
    SELECT r, c, count(*) AS types FROM query_table(if(other IS NULL, '_of_one_source', '_of_two_sources')) GROUP BY ALL
),

_own_words AS (SELECT word FROM _lexicon(train) WHERE freq > 0),

_words_of_both AS (
    SELECT word FROM word_counts(train)
    UNION
    SELECT word FROM word_counts(other)
),

_joint_bins AS (
    SELECT coalesce(bins::DOUBLE, pow(count(*), ngram)) AS possible
    FROM query_table(if(other IS NULL, '_own_words', '_words_of_both'))
)

SELECT * FROM _with_unseen('_seen_jointly', '_joint_bins');
