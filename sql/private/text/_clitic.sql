-- A regular expression for the endings that treebanks and parsers of English cut off a word.
CREATE OR REPLACE MACRO _clitic() AS
'(?i:n[''’]t|[''’](?:s|d|m|ll|re|ve))';
