-- An n-gram's `keys` without those of its last word.
CREATE OR REPLACE MACRO _context(keys) AS
substr(keys, 1, length(keys) - 4);
