-- True for a phrase that no reading can cut or respell: letters only, in a script that is written with spaces.
CREATE OR REPLACE MACRO _is_one_word(phrase) AS
regexp_full_match(phrase, '\pL+') AND NOT _is_unspaced(phrase)
AND respell(phrase) = nfc_normalize(phrase) AND lower(phrase) <> 'cannot';
