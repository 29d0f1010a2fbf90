-- Those of some (word, part_number, freq, reference_freq) that may be among their part's `top_n` by a measure, with
-- the sides' (part_number, n1, n) from `sizes`, and the scores that count no witnesses.
CREATE OR REPLACE MACRO _key_candidates(eligible, sizes, measure, top_n, confidence) AS TABLE
WITH _scored_kinds AS MATERIALIZED (
    SELECT
        *,
        conservative_log_ratio(freq, n1, freq + reference_freq, n, confidence) AS conservative_log_ratio,
        log_ratio(freq, n1, freq + reference_freq, n) AS log_ratio,
        signed_log_likelihood(freq, n1, freq + reference_freq, n) AS signed_log_likelihood
    FROM (SELECT part_number, freq, reference_freq, count(*) AS words FROM query_table(eligible) GROUP BY ALL)
    INNER JOIN query_table(sizes) USING (part_number)
)

SELECT * EXCLUDE (words)
FROM query_table(eligible)
INNER JOIN _kinds_in_reach('_scored_kinds', _key_measure(measure), top_n) USING (part_number, freq, reference_freq);
