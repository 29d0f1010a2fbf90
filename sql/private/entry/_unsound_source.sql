-- No row, or an error if counting a source would give wrong numbers. The corpus's own views are not read for this,
-- and nor are the sources that Python has built itself, whose names it lists in a variable while they are in use.
CREATE OR REPLACE MACRO _unsound_source(given_name, source) AS TABLE
WITH _unchecked AS (SELECT TRUE AS refused WHERE FALSE),

_checked AS (SELECT * FROM _source_faults(given_name::VARCHAR, source))

SELECT * FROM query_table(
    CASE
        WHEN given_name IS NULL THEN '_unchecked'
        WHEN list_contains(getvariable('_colloc_sound')::VARCHAR[], given_name::VARCHAR) THEN '_unchecked'
        ELSE '_checked'
    END
);
