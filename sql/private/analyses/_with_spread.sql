-- Rows of _keyness with the columns of `keywords`. Documents are counted for these words alone.
CREATE OR REPLACE MACRO _with_spread(keyness, target, reference, ngram, confidence) AS TABLE
WITH _key_words AS MATERIALIZED (
    SELECT (row_number() OVER ())::INTEGER AS id, * FROM query_table(keyness)
),

_deflated AS MATERIALIZED (
    SELECT
        key_word.*,
        CASE WHEN key_word.freq = 0 THEN 0 ELSE in_target.docs END AS docs,
        CASE WHEN key_word.reference_freq = 0 THEN 0 ELSE in_reference.docs END AS reference_docs,
        -- A list has a design effect of 1. Rounding keeps noise in the last bits from moving a floor or a ceiling.
        greatest(in_target.design_effect, in_reference.design_effect, 1) AS _effect,
        round(key_word.freq / _effect, 7) AS _a,
        round(key_word.reference_freq / _effect, 7) AS _b,
        [floor(_a), ceil(_a), floor(_b), ceil(_b)]::BIGINT[] AS _events
    FROM _key_words AS key_word
    LEFT JOIN _term_spread(target, ngram, '_key_words') AS in_target USING (id)
    LEFT JOIN _term_spread(reference, ngram, '_key_words') AS in_reference USING (id)
),

-- Each side is rounded against the word.
_robust_shares AS MATERIALIZED (
    SELECT
        _events,
        _solve_lower(_events[1], _events[1] + _events[4], confidence) AS share_lower,
        _solve_upper(_events[2], _events[2] + _events[3], confidence) AS share_upper
    FROM (SELECT DISTINCT _events FROM _deflated)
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
    END AS robust_log_ratio
FROM _deflated
INNER JOIN _robust_shares USING (_events);
