-- One row per word of (word, freq, reference_freq) tallies, with the sides' sizes and the scores that ignore `docs`.
CREATE OR REPLACE MACRO _keyness(tallies, confidence) AS TABLE
WITH _side_by_side AS MATERIALIZED (
    SELECT word, sum(freq)::BIGINT AS freq, sum(reference_freq)::BIGINT AS reference_freq
    FROM query_table(tallies)
    GROUP BY word
),

_kinds_of_word AS MATERIALIZED (
    SELECT freq, reference_freq, count(*) AS words FROM _side_by_side GROUP BY freq, reference_freq
),

_sizes AS (
    SELECT coalesce(sum(freq * words), 0)::BIGINT AS n1, coalesce(sum((freq + reference_freq) * words), 0)::BIGINT AS n
    FROM _kinds_of_word
),

_scored_kinds AS MATERIALIZED (
    SELECT
        freq,
        reference_freq,
        n1,
        n,
        conservative_log_ratio(freq, n1, freq + reference_freq, n, confidence) AS conservative_log_ratio,
        log_ratio(freq, n1, freq + reference_freq, n) AS log_ratio,
        signed_log_likelihood(freq, n1, freq + reference_freq, n) AS signed_log_likelihood
    FROM _kinds_of_word, _sizes
    WHERE _applies(
        CASE
            WHEN n1 = 0 THEN 'The target has no words. Choose a part of the corpus that has some.'
            WHEN n = n1 THEN 'The reference has no words. Choose a reference that has some.'
        END
    )
)

SELECT word, _scored_kinds.* FROM _side_by_side INNER JOIN _scored_kinds USING (freq, reference_freq);
