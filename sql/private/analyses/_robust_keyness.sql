-- Rows of _keyness that have an `id`, with their documents and the two scores that count those. Each side's spread is
-- a _term_spread.
CREATE OR REPLACE MACRO _robust_keyness(keyness, target_spread, reference_spread, confidence) AS TABLE
WITH _deflated AS MATERIALIZED (
    SELECT
        key_word.*,
        CASE WHEN key_word.freq = 0 THEN 0 ELSE in_target.docs END AS docs,
        CASE WHEN key_word.reference_freq = 0 THEN 0 ELSE in_reference.docs END AS reference_docs,
        -- A list has a design effect of 1. Rounding keeps noise in the last bits from moving a floor or a ceiling.
        greatest(in_target.design_effect, in_reference.design_effect, 1) AS _effect,
        round(key_word.freq / _effect, 7) AS _a,
        round(key_word.reference_freq / _effect, 7) AS _b,
        [floor(_a), ceil(_a), floor(_b), ceil(_b)]::BIGINT[] AS _events,
        -- In a reference that does not say how many documents it has, each occurrence counts as one.
        coalesce(if(in_reference.all_docs IS NULL, NULL, in_reference.docs), key_word.reference_freq) AS _their_docs,
        in_reference.all_docs / in_target.all_docs AS _document_odds,
        -- The side that prefers the word loses the document that made it a candidate.
        CASE
            WHEN conservative_log_ratio > 0 THEN [coalesce(in_target.docs, 1) - 1, _their_docs]
            WHEN conservative_log_ratio < 0 THEN [_their_docs - 1, coalesce(in_target.docs, 0)]
            ELSE [0, 0]
        END::BIGINT[] AS _ranges
    FROM query_table(keyness) AS key_word
    LEFT JOIN query_table(target_spread) AS in_target USING (id)
    LEFT JOIN query_table(reference_spread) AS in_reference USING (id)
),

-- Each side is rounded against the word.
_robust_shares AS MATERIALIZED (
    SELECT
        _events,
        _solve_lower(_events[1], _events[1] + _events[4], confidence) AS share_lower,
        _solve_upper(_events[2], _events[2] + _events[3], confidence) AS share_upper
    FROM (SELECT DISTINCT _events FROM _deflated)
),

_range_shares AS MATERIALIZED (
    SELECT _ranges, _solve_lower(_ranges[1], _ranges[1] + _ranges[2], confidence) AS range_share
    FROM (SELECT DISTINCT _ranges FROM _deflated)
)

SELECT
    word,
    freq,
    reference_freq,
    docs,
    reference_docs,
    conservative_log_ratio,
    log_ratio,
    signed_log_likelihood,
    CASE
        WHEN docs IS NOT NULL
            THEN _log_ratio_from_bounds(share_lower, share_upper, freq, n1, freq + reference_freq, n)
    END AS robust_log_ratio,
    CASE
        WHEN docs IS NOT NULL THEN _range_log_ratio(range_share, conservative_log_ratio, (n - n1) / n1, _document_odds)
    END AS range_log_ratio
FROM _deflated
INNER JOIN _robust_shares USING (_events)
INNER JOIN _range_shares USING (_ranges);
