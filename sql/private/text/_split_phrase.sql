-- The words of a phrase that is written with white space between them, in NFC.
CREATE OR REPLACE MACRO _split_phrase(phrase) AS
regexp_extract_all(nfc_normalize(phrase), '[^\s\pZ]+');
