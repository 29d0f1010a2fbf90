-- One row per pair of some _word_margins that is seen `min_count` times: w1, w2, n12, n1, n2, n, docs, witnesses, and
-- `as_name`, its sightings that have one of some `marks`, which may be NULL. For NULL `witnesses` the last three are
-- NULL, and the count takes half the time.
CREATE OR REPLACE MACRO _pair_counts(ids, lexicon, margins, kind, witnesses, marks := NULL, min_count := 1) AS TABLE
WITH _sighted_pairs AS NOT MATERIALIZED (SELECT * FROM _pair_sightings(ids, lexicon, margins, kind)),

_judged_pairs AS NOT MATERIALIZED (SELECT * FROM _with_names('_sighted_pairs', marks))

SELECT
    first_word.word AS w1,
    second_word.word AS w2,
    pair.freq AS n12,
    first_word.n1,
    second_word.n2,
    first_word.n,
    pair.docs,
    pair.witnesses,
    pair.as_name
FROM _count_sightings('_judged_pairs', ids, witnesses) AS pair
INNER JOIN query_table(margins) AS first_word ON pair.w1 = first_word.id
INNER JOIN query_table(margins) AS second_word ON pair.w2 = second_word.id
WHERE pair.freq >= min_count;
