-- Outside a corpus file every source is counted afresh.
CREATE OR REPLACE MACRO _is_stored(source) AS
FALSE;
