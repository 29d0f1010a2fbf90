-- The name of a relation of `name_tokens` if the choice of `names` needs them, and otherwise NULL.
CREATE OR REPLACE MACRO _if_names(names, marks) AS
CASE WHEN _wants_names(names) IS NOT NULL THEN marks END;
