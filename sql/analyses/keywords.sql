-- One row per word of either side: word, freq, reference_freq, docs, reference_docs, conservative_log_ratio,
-- log_ratio, signed_log_likelihood. Each side is a source or a (word, freq) list. Positive scores favour the target.
CREATE OR REPLACE MACRO keywords(target, reference, confidence := 0.99) AS TABLE
WITH _side_by_side AS (
    SELECT
        word,
        coalesce(in_target.freq, 0) AS n12,
        sum(in_target.freq) OVER () AS n1,
        n12 + coalesce(in_reference.freq, 0) AS n2,
        n1 + sum(in_reference.freq) OVER () AS n,
        CASE WHEN in_target.freq IS NULL THEN 0 ELSE in_target.docs END AS docs,
        CASE WHEN in_reference.freq IS NULL THEN 0 ELSE in_reference.docs END AS reference_docs
    FROM _frequencies(target) AS in_target
    FULL JOIN _frequencies(reference) AS in_reference USING (word)
    QUALIFY _applies(
        CASE
            WHEN coalesce(n1, 0) = 0 THEN 'The target has no words. Choose a part of the corpus that has some.'
            WHEN coalesce(n, n1) = n1 THEN 'The reference has no words. Choose a reference that has some.'
        END
    )
)

SELECT
    word,
    n12 AS freq,
    n2 - n12 AS reference_freq,
    docs,
    reference_docs,
    conservative_log_ratio,
    log_ratio,
    signed_log_likelihood
FROM score_counts('_side_by_side', confidence);
