-- Outside a corpus file every source is counted afresh.
CREATE OR REPLACE MACRO _is_stored_in_lower_case(source) AS
FALSE;
