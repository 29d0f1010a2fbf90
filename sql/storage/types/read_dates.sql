-- Adds to _readings each way to read one of the _cells as a date. Each distinct day, and each clock, is read once.
INSERT INTO _readings BY NAME
WITH _parted AS MATERIALIZED (
    SELECT
        place,
        cell,
        regexp_extract(
            lower(cell),
            '(t|\bat |\b)\d\d?:\d\d[:.\d]*(\pZ?[ap]\.?m\b\.?)?( ?(z|utc|[a-z]{2,3}t)\b)?( ?[-+]\d\d:?(\d\d)?)?'
        ) AS clock,
        replace(lower(cell), clock, ' ') AS written_day
    FROM _cells
    WHERE
        regexp_matches(cell, '\d{4}\D+\d|\d\D+\d{4}|\d[./ -]\w+[./ -]\d\d|^[A-Za-z]+\W+\d{4}$|^\d{4}\W+[A-Za-z]+$')
        -- Neither a number, nor a label such as 1.2.10.
        AND NOT regexp_full_match(cell, '-?\d+\.\d+|(\d\.\d\d?|\d\d\.\d)\.\d\d')
),

-- Only the day, the month and the year are left, as in "2 jul 2019".
_days AS (
    SELECT
        written_day,
        regexp_replace(written_day, '\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b', '') AS no_weekday,
        regexp_replace(no_weekday, '(\d)(st|nd|rd|th)\b( of)?', '\1') AS no_ordinal,
        regexp_replace(
            no_ordinal, '(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(r?uary|ch|il|e|y|ust|t?ember|t|ober)?', ' \1 '
        ) AS short_month,
        trim(regexp_replace(short_month, '[\pZ,./年月日-]+', ' ', 'g')) AS day
    FROM (SELECT DISTINCT written_day FROM _parted)
),

_orders AS MATERIALIZED (
    SELECT
        written_day,
        day,
        regexp_matches(day, '\d{4}') AS has_century,
        CASE
            WHEN regexp_matches(day, '^\d{4} ') THEN try_strptime(day, ['%Y %m %d', '%Y %b %d', '%Y %b'])
            WHEN has_century THEN try_strptime(day, ['%d %b %Y', '%b %d %Y', '%b %Y'])
            ELSE try_strptime(day, ['%d %b %y', '%b %d %y'])
        END AS in_any_order,
        CASE
            WHEN in_any_order IS NOT NULL THEN [in_any_order, in_any_order, in_any_order]
            WHEN regexp_matches(day, ' \d{4}$') THEN [try_strptime(day, '%d %m %Y'), try_strptime(day, '%m %d %Y')]
            WHEN NOT has_century
                THEN [
                    try_strptime(day, '%d %m %y'),
                    try_strptime(day, '%m %d %y'),
                    if(regexp_matches(day, '^\d\d'), try_strptime(day, '%y %m %d'), NULL)
                ]
        END AS midnights
    FROM _days
),

-- A year of two digits is the latest that is not in the future.
_dates AS (
    SELECT
        written_day,
        reading,
        midnight - to_years(if(has_century OR year(midnight) <= year(now()::TIMESTAMP), 0, 100)) AS midnight,
        len(split(day, ' ')) AS parts
    FROM (SELECT *, unnest(['dmy', 'mdy', 'ymd']) AS reading, unnest(midnights) AS midnight FROM _orders)
    WHERE midnight IS NOT NULL
),

_clock_parts AS (
    SELECT
        clock,
        regexp_extract(
            clock,
            '(\d[:.\d]+)\pZ?(?:([ap])\.?m\b\.?)? ?(?:z|utc|gmt|([a-z]+))? ?(?:([-+])(\d\d):?(\d*))?',
            ['time', 'half', 'zone', 'sign', 'hours', 'minutes']
        ) AS part
    FROM (SELECT DISTINCT clock FROM _parted)
),

_clocks AS (
    SELECT
        clock,
        CASE
            WHEN clock = '' THEN TIME '00:00'
            WHEN part.half = '' THEN try_cast(part.time AS TIME)
            ELSE try_strptime(part.time || part.half || 'm', ['%I:%M%p', '%I:%M:%S%p'])::TIME
        END AS time_of_day,
        if(part.sign = '-', -1, 1) * (60 * ('0' || part.hours)::INTEGER + ('0' || part.minutes)::INTEGER) AS ahead,
        -- A TIMESTAMP holds no zone's name, and nothing below a microsecond.
        part.zone || rtrim(substr(split_part(part.time, '.', 2), 7), '0') AS unheld
    FROM _clock_parts
),

_instants AS (
    SELECT *, midnight::DATE + time_of_day - to_minutes(ahead) AS instant
    FROM _parted
    INNER JOIN _dates USING (written_day)
    INNER JOIN _clocks USING (clock)
    WHERE time_of_day IS NOT NULL
)

SELECT
    place,
    cell,
    reading,
    if(clock = '', 'DATE', 'TIMESTAMP') AS kind,
    instant::VARCHAR AS value,
    epoch_us(instant) AS identity,
    parts || unheld AS detail
FROM _instants
UNION ALL BY NAME
-- Dates that have no reading: 31/02/2020, 3/2020, 2. März 2020.
SELECT place, cell, 'unread' AS reading
FROM _parted
INNER JOIN _orders USING (written_day)
WHERE
    coalesce(list_count(midnights), 0) = 0
    AND regexp_full_match(day, '(\pL+ )?\d\d? (\d\d?|\pL+|de \pL+ de) \d{4}|(0?[1-9]|1[0-2]) \d{4}');
