-- Text without its white space, which an editor or a spreadsheet may change.
CREATE OR REPLACE MACRO _squeezed(text) AS
regexp_replace(nfc_normalize(text), '[\s\p{Z}]+', '', 'g');
