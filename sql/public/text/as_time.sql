-- A number as it is, and a date in years, so that 1851, 1851-03 and 1851-03-04 lie on one scale. Otherwise NULL, as
-- for a date that does not start with a year of four digits.
-- Example: SELECT as_time(DATE '1851-03-04')
CREATE OR REPLACE MACRO as_time(given) AS
list_filter(
    [
        try_cast(given::VARCHAR AS DOUBLE),
        1970 + epoch(
            try_cast(regexp_replace(regexp_extract(given::VARCHAR, '^\d{4}\D.*'), '^\d{4}-\d\d$', '\0-01') AS TIMESTAMP)
        ) / 86400 / 365.2425
    ],
    lambda reading: isfinite(reading)
)[1];
