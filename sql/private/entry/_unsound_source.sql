-- No row, or an error if counting a source would give wrong numbers. The corpus's own views are not read for this.
CREATE OR REPLACE MACRO _unsound_source(given_name, source) AS TABLE
WITH _unchecked AS (SELECT TRUE AS refused WHERE FALSE),

_checked AS (SELECT * FROM _source_faults(given_name::VARCHAR, source))

SELECT * FROM query_table(if(given_name IS NULL, '_unchecked', '_checked'));
