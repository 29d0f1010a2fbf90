-- `_as_prose` for a whole sentence, in which straight quotation marks can be paired.
CREATE OR REPLACE MACRO _as_sentence(line) AS
CASE
    WHEN starts_with(line, '"') OR len(string_split(line, '"')) % 2 = 1
        THEN regexp_replace(_as_prose(line), '" ?([^"]*?) ?("|$)', '"\1\2', 'g')
    ELSE regexp_replace(_as_prose(line), '^([^"]*) "$', '\1"')
END;
