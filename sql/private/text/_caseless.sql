-- A word as published frequency lists fold it, which goes further than lower case.
CREATE OR REPLACE MACRO _caseless(word) AS
replace(replace(replace(lower(word), 'ß', 'ss'), 'ς', 'σ'), '’', '''');
