-- No row, or an error if counting a source would give wrong numbers. The relations that the package makes, whose names
-- start with _, and the corpus's own views are not read for this.
CREATE OR REPLACE MACRO _unsound_source(given_name, source) AS TABLE
WITH _unchecked AS (
    SELECT TRUE AS refused WHERE FALSE
),

_checked AS (
    SELECT * FROM _source_faults(given_name::VARCHAR, source)
)

SELECT * FROM query_table(if(NOT starts_with(given_name::VARCHAR, '_'), '_checked', '_unchecked'));
