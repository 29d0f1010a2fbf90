-- Whether the counts of this source are stored in the file.
CREATE OR REPLACE MACRO _is_stored(source) AS
lower(source) = 'tokens';
