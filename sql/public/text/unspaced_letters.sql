-- For a class in a regular expression, the letters of the scripts that have no spaces between words: Han, kana, Thai,
-- Lao, Burmese and Khmer.
-- Example: SELECT regexp_matches('茶', '[' || unspaced_letters() || ']')
CREATE OR REPLACE MACRO unspaced_letters() AS
'\p{Han}\x{3041}-\x{309F}\x{30A1}-\x{30FA}\x{30FC}-\x{30FF}\x{FF66}-\x{FF9F}\x{E01}-\x{E3A}\x{E40}-\x{E4E}'
|| '\x{E81}-\x{ECE}\x{EDC}-\x{EDF}\x{1000}-\x{103F}\x{1050}-\x{108F}\x{1780}-\x{17D3}\x{17D7}\x{17DC}';
