-- Text without the _space before its first token.
CREATE OR REPLACE MACRO _trimmed(line) AS
ltrim(line, ' ' || chr(10));
