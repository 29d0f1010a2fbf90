-- The first year of the period, so many `years` long, that a year or a date lies in: 1850 for 1899 and 50 years.
-- Example: SELECT period(1899, 50)
CREATE OR REPLACE MACRO period(given, years) AS
CASE
    WHEN years >= 1 AND years = floor(years)
        THEN (years * floor(
            coalesce(
                try_cast(given::VARCHAR AS DOUBLE), try_cast(regexp_extract(given::VARCHAR, '^(\d{4})\D', 1) AS DOUBLE)
            ) / years
        ))::BIGINT
    -- The cast fails with these words. A window could not be partitioned by an expression that calls `error`.
    ELSE concat('A period cannot be ', years, ' years long. Give a whole number from 1 up.')::BIGINT
END;
