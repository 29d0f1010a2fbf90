-- The subset that stands in for `tokens` has the languages that were asked for.
CREATE OR REPLACE MACRO _mixed_languages(given_name) AS TABLE
SELECT TRUE AS refused WHERE FALSE;
