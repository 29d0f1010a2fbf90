-- Whether a word in lower case has the shape of a term's word. A single letter is a symbol.
CREATE OR REPLACE MACRO _may_be_in_term(word) AS
regexp_full_match(word, '\pL[\pL\pM\pN]*(-[\pL\pM\pN]+)*') AND NOT regexp_full_match(word, '\p{Ll}');
