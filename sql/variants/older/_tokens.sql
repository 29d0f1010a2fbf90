-- The file's tokens, with the columns that they lack.
CREATE OR REPLACE VIEW _tokens AS
SELECT *, NULL::UTINYINT AS _space_before, NULL::VARCHAR AS _as_written FROM _own_table('_tokens');
