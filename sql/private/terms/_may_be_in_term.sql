-- Whether a word in lower case has the shape of a term's word. It may be elided.
CREATE OR REPLACE MACRO _may_be_in_term(word) AS
regexp_full_match(word, '\pL[\pL\pM\pN]*(-[\pL\pM\pN]+)*''?');
