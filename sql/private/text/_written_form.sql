-- A token as its text has it, from the word and the token's `_as_written`.
-- A curly apostrophe after a space stands for the word with all its apostrophes curly. The column then has few distinct
-- values, and takes a fifth of the room.
CREATE OR REPLACE MACRO _written_form(word, as_written) AS
CASE WHEN as_written = ' ’' THEN replace(word, '''', '’') ELSE coalesce(as_written, word) END;
