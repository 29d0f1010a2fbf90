-- One row per column: its cells, how many of them are like a number or a date, and an example each of one that is not,
-- of one that is but is written in a local way, and of one that has several values.
WITH _read AS (
    SELECT place, cell, bool_or(reading = 'plain') AS is_plain, min(identity) < max(identity) AS is_ambiguous
    FROM _readings
    WHERE reading != 'truth'
    GROUP BY place, cell
),

_judged AS (
    SELECT
        place,
        cell,
        is_ambiguous,
        -- These sort and trend rightly, even as text.
        is_plain IS TRUE OR regexp_full_match(cell, '[1-9]\d*|\d{4}-\d\d(-\d\d([ T]\d\d:.*)?)?') AS is_standard,
        is_standard OR is_plain IS NOT NULL AS is_like
    FROM _cells
    LEFT JOIN _read USING (place, cell)
)

SELECT
    place,
    count(*) AS cells,
    count(*) FILTER (is_like) AS alike,
    min(cell) FILTER (NOT is_like AND NOT regexp_full_match(cell, '\d+')) AS stray,
    min(cell) FILTER (is_like AND NOT is_standard) AS local,
    min(cell) FILTER (is_ambiguous) AS ambiguous
FROM _judged
GROUP BY place;
