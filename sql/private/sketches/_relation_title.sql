-- A relation's name, with the word on its side of a preposition.
CREATE OR REPLACE MACRO _relation_title(relation, word) AS
CASE
    WHEN starts_with(relation, '... ') THEN relation || ' ' || word
    WHEN ends_with(relation, ' ...') THEN word || ' ' || relation
    ELSE relation
END;
