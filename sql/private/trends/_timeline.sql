-- Some _witnesses with `per`, and their `time` in that unit by the _dates_of their documents, counted from the mean of
-- all tokens. Without a `unit`, it is the longest that the times span thrice.
CREATE OR REPLACE MACRO _timeline(witnesses, dates, unit) AS TABLE
WITH _dated AS MATERIALIZED (SELECT * FROM query_table(witnesses) INNER JOIN query_table(dates) USING (doc_id)),

_period AS MATERIALIZED (
    SELECT
        count(DISTINCT instant) AS instants,
        sum(size * instant ORDER BY doc_id, passage) / sum(size) AS middle,
        max(instant) - min(instant) AS duration,
        bool_or(is_date) OR (min(instant) >= 1000 AND max(instant) <= 2200) AS is_in_years
    FROM _dated
),

_calendar (name, years) AS (
    VALUES
    ('century', 100), ('decade', 10), ('year', 1), ('month', 1 / 12), ('week', 7 / 365.2425), ('day', 1 / 365.2425),
    ('hour', 1 / 365.2425 / 24)
),

_chosen_unit AS (
    SELECT
        coalesce(
            lower(unit::VARCHAR),
            if(is_in_years, (SELECT arg_max(name, years) FROM _calendar WHERE 3 * years <= duration), NULL),
            format('{:g}', pow(10, floor(log10(duration / 3))))
        ) AS per,
        middle,
        instants
    FROM _period
),

_scale AS MATERIALIZED (
    SELECT per, middle, coalesce(years, try_cast(per AS DOUBLE)) AS step
    FROM _chosen_unit
    LEFT JOIN _calendar ON per = name
    WHERE _applies(
        CASE
            WHEN instants < 3
                THEN format(
                    'A trend needs at least 3 different numbers or dates, such as 1851 or 1851-03-04, and this text '
                    || 'has {}. To compare two parts, use keywords.', instants
                )
            WHEN (step > 0 AND isfinite(step)) IS NOT TRUE
                THEN format(
                    'A slope cannot be per {}. Give a number above 0, or century, decade, year, month, week, day or '
                    || 'hour.', per
                )
        END
    )
)

-- The outer join reads _scale, and so raises its errors, even if nothing is dated.
SELECT _dated.*, per, (instant - middle) / step AS time FROM _scale LEFT JOIN _dated ON TRUE;
