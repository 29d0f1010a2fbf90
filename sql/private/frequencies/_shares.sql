-- One row per (word, standing) of some items and per part that has sightings: item, freq, docs, the `total` of all
-- sightings, share, share_lower, share_upper, part.
CREATE OR REPLACE MACRO _shares(items, sightings, ids, groups, confidence) AS TABLE
SELECT
    word AS item,
    freq,
    docs,
    n AS total,
    freq / n AS share,
    _share_lower(a, b, confidence) AS share_lower,
    _share_upper(a, b, confidence) AS share_upper,
    part
FROM _effective_counts(items, sightings, ids, groups, TRUE, confidence)
ORDER BY standing, part_number;
