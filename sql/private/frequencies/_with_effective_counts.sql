-- Some _tallies, each with its `part` and the `n` trials and `witnesses` that this has in some _part_sizes. The
-- successes and the failures are worth `a` and `b` independent ones, once divided by the design `effect` of Korn and
-- Graubard (1998).
CREATE OR REPLACE MACRO _with_effective_counts(tallies, sizes, as_shares, confidence) AS TABLE
WITH _widenings AS MATERIALIZED (
    SELECT
        witnesses,
        greatest(witnesses - 1, 1) AS freedom,
        -- With ten million degrees of freedom, t is the normal quantile.
        pow(_student_t(freedom, confidence) / _student_t(1e7, confidence), 2) AS widening
    FROM (SELECT DISTINCT witnesses FROM query_table(sizes))
    WHERE _valid_confidence(confidence)
),

_effects AS (
    SELECT
        tally.* EXCLUDE (witnesses, as_name, repeated, squares, products, dispersion, copies, design_effect),
        whole.part,
        whole.size AS n,
        whole.witnesses,
        CASE WHEN freq < n THEN dispersion / (1 - freq / n) * whole.witnesses / freedom END AS clustering,
        -- Complementary shares must have one effect, so theirs takes the copies among all the trials.
        if(as_shares, n / greatest(n - whole.repeated, 1), copies) AS copying,
        if(whole.witnesses > 1, greatest(clustering, copying, 1) * widening, 'infinity') AS effect
    FROM _with_design_effects(tallies, sizes) AS tally
    INNER JOIN query_table(sizes) AS whole USING (part_number)
    INNER JOIN _widenings ON whole.witnesses = _widenings.witnesses
)

SELECT
    * EXCLUDE (clustering, copying),
    -- Rounding keeps noise in the last bits from moving a floor or a ceiling.
    round(freq / effect, 7) AS a,
    round((n - freq) / effect, 7) AS b
FROM _effects;
