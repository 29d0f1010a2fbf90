-- One row per (word, standing) of some items and per part: its `freq` and `docs` in some sightings, among `n` trials in
-- so many `witnesses`. Trials are tokens or, `as_shares`, all the sightings. The successes and the failures are worth
-- `a` and `b` independent ones, once divided by the design `effect` of Korn and Graubard (1998).
CREATE OR REPLACE MACRO _effective_counts(items, sightings, ids, groups, as_shares, confidence) AS TABLE
-- Student's t allows for few witnesses, and passages would hide how documents differ. So three documents are enough.
WITH _tried_extents AS MATERIALIZED (
    SELECT * REPLACE (is_cut AND count_if(is_original) OVER (PARTITION BY part_number) < 3 AS is_cut)
    FROM _document_extents(ids, groups)
),

_by_tokens AS MATERIALIZED (SELECT * FROM _witnesses_in(ids, '_tried_extents', fewest := 10)),

_successes AS MATERIALIZED (SELECT * FROM _per_witness(sightings, ids, '_by_tokens')),

_by_sightings AS (SELECT * FROM _sized_by('_by_tokens', '_successes')),

_tried_witnesses AS MATERIALIZED (SELECT * FROM query_table(if(as_shares, '_by_sightings', '_by_tokens'))),

_tried_parts AS MATERIALIZED (
    SELECT
        *,
        greatest(witnesses - 1, 1) AS freedom,
        -- With ten million degrees of freedom, t is the normal quantile.
        pow(_student_t(freedom, confidence) / _student_t(1e7, confidence), 2) AS widening
    FROM _part_sizes('_tried_witnesses')
    WHERE _valid_confidence(confidence)
),

_success_tallies AS (SELECT * FROM _tallies('_successes', '_tried_witnesses')),

_effects AS (
    SELECT
        word,
        standing,
        part,
        part_number,
        coalesce(tally.freq, 0) AS found,
        coalesce(tally.docs, 0) AS docs,
        whole.size AS n,
        whole.witnesses,
        CASE WHEN found < n THEN dispersion / (1 - found / n) * whole.witnesses / freedom END AS clustering,
        -- Complementary shares must have one effect, so theirs takes the copies among all the trials.
        if(as_shares, n / greatest(n - whole.repeated, 1), copies) AS copying,
        if(whole.witnesses > 1, greatest(clustering, copying, 1) * widening, 'infinity') AS effect
    FROM (SELECT word, standing FROM query_table(items))
    CROSS JOIN _tried_parts AS whole
    LEFT JOIN _with_design_effects('_success_tallies', '_tried_parts') AS tally USING (word, part_number)
)

SELECT
    * EXCLUDE (clustering, copying) RENAME (found AS freq),
    -- Rounding keeps noise in the last bits from moving a floor or a ceiling.
    round(found / effect, 7) AS a,
    round((n - found) / effect, 7) AS b
FROM _effects;
