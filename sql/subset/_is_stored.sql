-- While a subset stands in for `tokens`, nothing stored applies. The views of this folder count it afresh.
CREATE OR REPLACE TEMP MACRO _is_stored(source) AS
FALSE;
