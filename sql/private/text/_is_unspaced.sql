-- Whether a text has a letter of a script without spaces.
CREATE OR REPLACE MACRO _is_unspaced(typed) AS
regexp_matches(typed, '[' || unspaced_letters() || ']');
