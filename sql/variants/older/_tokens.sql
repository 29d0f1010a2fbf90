-- The file's own table, which this view hides, with the columns that it lacks.
CREATE OR REPLACE VIEW _tokens AS
SELECT *, NULL::UTINYINT AS _space_before, NULL::VARCHAR AS _as_written
FROM query_table('"' || replace(current_database(), '"', '""') || '".main._tokens');
