-- For the columns that get a type, by the chosen readings: each cell whose value is spelled in another way.
CREATE TEMP TABLE _respelled AS
SELECT
    column_name,
    cell AS written,
    CASE chosen.kind WHEN 'DOUBLE' THEN identity::VARCHAR WHEN 'DATE' THEN left(value, 10) ELSE value END AS spelled
FROM _readings
INNER JOIN (
    SELECT
        unnest($places::INTEGER[]) AS place,
        unnest($names::VARCHAR[]) AS column_name,
        unnest($readings::VARCHAR[]) AS reading,
        unnest($kinds::VARCHAR[]) AS kind
) AS chosen USING (place, reading)
WHERE written != spelled;

INSERT INTO _spellings
SELECT $view AS view_name, column_name, spelled, min(written) AS written FROM _respelled GROUP BY column_name, spelled;

DROP TABLE _cells;

DROP TABLE _readings;
