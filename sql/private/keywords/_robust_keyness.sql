-- Some _key_candidates with their documents, and the scores that count witnesses. Each side has a _spread of them.
-- robust_log_ratio is the stronger of two bounds. One divides both frequencies by the design effect, and leaves out the
-- burst that made the word a candidate. The other, range_log_ratio, counts only the witnesses that have it.
CREATE OR REPLACE MACRO _robust_keyness(keyness, target_spread, reference_spread, confidence) AS TABLE
WITH _deflated AS MATERIALIZED (
    SELECT
        key_word.*,
        CASE WHEN key_word.freq = 0 THEN 0 ELSE in_target.docs END AS docs,
        CASE WHEN key_word.reference_freq = 0 THEN 0 ELSE in_reference.docs END AS reference_docs,
        CASE WHEN key_word.freq = 0 THEN 0 ELSE in_target.witnesses END AS witnesses,
        -- A list has a design effect of 1. Rounding keeps noise in the last bits from moving a floor or a ceiling.
        greatest(in_target.design_effect, in_reference.design_effect, 1) AS _effect,
        round(key_word.freq / _effect, 7) AS _a,
        round(key_word.reference_freq / _effect, 7) AS _b,
        -- Where a reference does not say how many witnesses it has, each occurrence counts as one.
        coalesce(
            if(in_reference.all_witnesses IS NULL, NULL, in_reference.witnesses), key_word.reference_freq
        ) AS _theirs,
        in_reference.all_witnesses / in_target.all_witnesses AS _witness_odds,
        -- The successes of the side that prefers the word, less one, and those of the other. Each is rounded against
        -- it.
        CASE
            WHEN conservative_log_ratio > 0 THEN [greatest(floor(_a) - 1, 0), ceil(_b)]
            WHEN conservative_log_ratio < 0 THEN [greatest(floor(_b) - 1, 0), ceil(_a)]
            ELSE [0, 0]
        END::BIGINT[] AS _bursts,
        CASE
            WHEN conservative_log_ratio > 0 THEN [greatest(in_target.witnesses - 1, 0), _theirs]
            WHEN conservative_log_ratio < 0 THEN [_theirs - 1, coalesce(in_target.witnesses, 0)]
            ELSE [0, 0]
        END::BIGINT[] AS _ranges
    FROM query_table(keyness) AS key_word
    LEFT JOIN query_table(target_spread) AS in_target USING (part_number, word)
    LEFT JOIN query_table(reference_spread) AS in_reference USING (part_number, word)
),

_shares AS MATERIALIZED (
    SELECT _events, _solve_lower(_events[1], _events[1] + _events[2], confidence) AS share
    FROM (SELECT DISTINCT unnest([_bursts, _ranges]) AS _events FROM _deflated)
),

_both_bounds AS (
    SELECT
        _deflated.*,
        _supported_log_ratio(by_bursts.share, conservative_log_ratio, (n - n1) / n1, NULL) AS _by_bursts,
        _supported_log_ratio(by_range.share, conservative_log_ratio, (n - n1) / n1, _witness_odds) AS _by_range
    FROM _deflated
    INNER JOIN _shares AS by_bursts ON _bursts = by_bursts._events
    INNER JOIN _shares AS by_range ON _ranges = by_range._events
)

SELECT
    part_number,
    word,
    freq,
    reference_freq,
    docs,
    reference_docs,
    conservative_log_ratio,
    log_ratio,
    signed_log_likelihood,
    CASE WHEN docs IS NOT NULL THEN if(abs(_by_bursts) > abs(_by_range), _by_bursts, _by_range) END AS robust_log_ratio,
    CASE WHEN docs IS NOT NULL THEN _by_range END AS range_log_ratio,
    witnesses,
    coalesce(robust_log_ratio, conservative_log_ratio) <> 0 AS supported
FROM _both_bounds;
