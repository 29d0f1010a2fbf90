-- Outside a corpus file no table is behind a source.
CREATE OR REPLACE MACRO _stored_as(source) AS
NULL::VARCHAR;
