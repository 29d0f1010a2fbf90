-- The white space that a token's _space_before stands for. Where it is not known, a space.
CREATE OR REPLACE MACRO _space(space_before) AS
CASE space_before WHEN 0 THEN '' WHEN 2 THEN repeat(chr(10), 2) ELSE ' ' END;
