-- An n-gram's `ids` without its first word.
CREATE OR REPLACE MACRO _shorter(ids) AS
substr(ids, 5);
