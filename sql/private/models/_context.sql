-- An n-gram's `ids` without its last word.
CREATE OR REPLACE MACRO _context(ids) AS
substr(ids, 1, length(ids) - 4);
