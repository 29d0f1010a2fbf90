-- Deleted estimation: the held-out estimate both ways round, r* = (C_r⁰¹ + C_r¹⁰) / (N_r⁰ + N_r¹).
-- One row per r: r, n_r, r_star, p, mass. Counts are those of one part, so n_r is the mean of the two.
CREATE OR REPLACE MACRO deleted(one := 'odd_sentences', other := 'even_sentences', ngram := 2, bins := NULL) AS TABLE
WITH _forward AS MATERIALIZED (
    SELECT * FROM _paired_counts(one, other, ngram)
),

_backward AS (
    SELECT c AS r, _forward.r AS c FROM _forward
),

_shared_bins AS MATERIALIZED (
    SELECT * FROM _joint_bins(one, other, ngram, bins)
),

_both_ways AS (
    SELECT * FROM _held_out_counts('_forward', '_shared_bins')
    UNION ALL
    SELECT * FROM _held_out_counts('_backward', '_shared_bins')
)

SELECT
    r,
    sum(way.n_r) / 2 AS n_r,
    sum(c_r) / nullif(sum(way.n_r), 0) AS r_star,
    2 * r_star / max(total + other_total) AS p,
    sum(c_r) / max(total + other_total) AS mass
FROM _both_ways AS way
GROUP BY r
ORDER BY r;
