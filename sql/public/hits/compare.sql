-- Whether some hits are commoner in one source than in another.
-- One row per item of some hits in a `target` and in a `reference`, two sources with no text in common: item, freq,
-- reference_freq, per_million, reference_per_million, ratio, ratio_lower, ratio_upper, docs, reference_docs, witnesses,
-- reference_witnesses, supported. `witnesses` are all that a side has, and `supported` says that the bounds leave out
-- "no difference". `hits`, `reference_hits` and `items` are as for `frequency`.
-- `as_shares` compares each item's share of its side's hits. In place of the rates and their ratio, the rows then have
-- share, reference_share, difference, difference_lower and difference_upper (Newcombe 1998).
-- Example: WITH one AS (FROM lower_ids WHERE doc_id = 1), rest AS (FROM lower_ids WHERE doc_id > 1),
--     hits AS (FROM phrase_hits('time')), forms AS (FROM hit_forms('hits', 'lower_ids'))
--     FROM compare('one', 'rest', 'forms', 'forms')
CREATE OR REPLACE MACRO compare(
    target, reference, hits, reference_hits, items := NULL, as_shares := FALSE, confidence := 0.99
) AS TABLE
WITH _our_ids AS NOT MATERIALIZED (SELECT * FROM _ids(target)),

_their_ids AS NOT MATERIALIZED (SELECT * FROM _ids(reference)),

_our_sightings AS NOT MATERIALIZED (SELECT * FROM _hit_sightings(hits, target, NULL)),

_their_sightings AS NOT MATERIALIZED (SELECT * FROM _hit_sightings(reference_hits, reference, NULL)),

_given_items AS (SELECT unnest(items::VARCHAR[]) AS word, unnest(range(len(items::VARCHAR[]))) AS standing),

_seen_items AS (
    SELECT word, row_number() OVER (ORDER BY count(*) DESC, word) AS standing
    FROM (
        SELECT word FROM _our_sightings
        UNION ALL
        SELECT word FROM _their_sightings
    )
    GROUP BY word
),

_compared_items AS MATERIALIZED (SELECT * FROM query_table(if(items IS NULL, '_seen_items', '_given_items'))),

_both_sides AS MATERIALIZED (
    SELECT word, _compared_items.standing, ours, theirs
    FROM _compared_items
    LEFT JOIN _effective_counts('_compared_items', '_our_sightings', '_our_ids', NULL, as_shares, confidence) AS ours
        USING (word)
    LEFT JOIN _effective_counts('_compared_items', '_their_sightings', '_their_ids', NULL, as_shares, confidence)
        AS theirs USING (word)
),

_ratios AS (
    SELECT
        word,
        1e6 * ours.freq / ours.n AS per_million,
        1e6 * theirs.freq / theirs.n AS reference_per_million,
        CASE WHEN ours.freq + theirs.freq > 0 THEN per_million / reference_per_million END AS ratio,
        if(is_bounded, exposure / (1 / _share_lower(ours.a, theirs.a, confidence) - 1), 0) AS ratio_lower,
        if(is_bounded, exposure / (1 / _share_upper(ours.a, theirs.a, confidence) - 1), 'infinity') AS ratio_upper
    FROM (
        SELECT
            *,
            (theirs.n / theirs.effect) / (ours.n / ours.effect) AS exposure,
            isfinite(ours.effect + theirs.effect) AS is_bounded
        FROM _both_sides
    )
),

_differences_in_share AS (
    SELECT
        word,
        p AS share,
        q AS reference_share,
        p - q AS difference,
        difference - sqrt(
            pow(p - _share_lower(ours.a, ours.b, confidence), 2)
            + pow(_share_upper(theirs.a, theirs.b, confidence) - q, 2)
        ) AS difference_lower,
        difference + sqrt(
            pow(_share_upper(ours.a, ours.b, confidence) - p, 2)
            + pow(q - _share_lower(theirs.a, theirs.b, confidence), 2)
        ) AS difference_upper
    FROM (SELECT *, ours.freq / ours.n AS p, theirs.freq / theirs.n AS q FROM _both_sides)
),

_by_rate AS (SELECT *, ratio_lower > 1 OR ratio_upper < 1 AS supported FROM _ratios),

_by_share AS (SELECT *, difference_lower > 0 OR difference_upper < 0 AS supported FROM _differences_in_share)

SELECT
    word AS item,
    coalesce(ours.freq, 0) AS freq,
    coalesce(theirs.freq, 0) AS reference_freq,
    measured.* EXCLUDE (word, supported),
    coalesce(ours.docs, 0) AS docs,
    coalesce(theirs.docs, 0) AS reference_docs,
    coalesce(ours.witnesses, 0) AS witnesses,
    coalesce(theirs.witnesses, 0) AS reference_witnesses,
    coalesce(measured.supported, FALSE) AS supported
FROM _both_sides
INNER JOIN query_table(if(as_shares, '_by_share', '_by_rate')) AS measured USING (word)
ORDER BY standing;
