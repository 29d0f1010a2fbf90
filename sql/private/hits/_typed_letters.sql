-- A typed phrase in lower case, without its spaces.
CREATE OR REPLACE MACRO _typed_letters(phrase) AS
array_to_string(_split_phrase(fold_case(phrase)), '');
