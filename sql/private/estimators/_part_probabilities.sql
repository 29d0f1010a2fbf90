-- The held_out or deleted probability of some _asked_ngrams, from the tokens `bearing` on them: words, p.
-- held_out goes by the n-gram's count in the odd sentences; deleted is the mean over its counts in both parts.
CREATE OR REPLACE MACRO _part_probabilities(asked, bearing, method, source, ngram, bins) AS TABLE
WITH _in_odd_sentences AS NOT MATERIALIZED (SELECT * FROM _dealt(bearing, source) WHERE place % 2 = 1),

_by_held_out AS (SELECT r, p FROM held_out(source, NULL, ngram, bins)),

_by_deleted AS (SELECT r, p FROM deleted(source, NULL, ngram, bins)),

_by_part_count AS MATERIALIZED (SELECT * FROM query_table('_by_' || method))

SELECT wanted.words, CASE WHEN method = 'deleted' THEN (by_odd.p + by_even.p) / 2 ELSE by_odd.p END AS p
FROM query_table(asked) AS wanted
LEFT JOIN _count_ngrams('_in_odd_sentences', ngram) AS odd ON wanted.words = odd.words
LEFT JOIN _by_part_count AS by_odd ON coalesce(odd.freq, 0) = by_odd.r
LEFT JOIN _by_part_count AS by_even ON wanted.r - coalesce(odd.freq, 0) = by_even.r;
