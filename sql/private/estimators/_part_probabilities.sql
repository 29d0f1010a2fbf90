-- The held_out or deleted probability of each n-gram in a (words) relation: words, p.
-- held_out goes by the n-gram's count in the odd sentences; deleted is the mean over its counts in both parts.
CREATE OR REPLACE MACRO _part_probabilities(wanted, method, source, ngram, bins) AS TABLE
WITH _lookup_parts AS MATERIALIZED (
    SELECT * FROM split_sentences(source) WHERE method IN ('held_out', 'deleted')
),

_lookup_odd AS (
    SELECT * FROM _lookup_parts WHERE part = 1
),

_lookup_even AS (
    SELECT * FROM _lookup_parts WHERE part = 2
),

_by_part_count AS (
    SELECT r, p FROM held_out('_lookup_odd', '_lookup_even', ngram, bins) WHERE method = 'held_out'
    UNION ALL
    SELECT r, p FROM deleted('_lookup_odd', '_lookup_even', ngram, bins) WHERE method = 'deleted'
)

SELECT asked.words, CASE WHEN method = 'deleted' THEN (by_odd.p + by_even.p) / 2 ELSE by_odd.p END AS p
FROM query_table(wanted) AS asked
LEFT JOIN _paired_counts('_lookup_odd', '_lookup_even', ngram) AS counted ON asked.words = counted.words
LEFT JOIN _by_part_count AS by_odd ON coalesce(counted.r, 0) = by_odd.r
LEFT JOIN _by_part_count AS by_even ON coalesce(counted.c, 0) = by_even.r;
