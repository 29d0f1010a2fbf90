-- The doc_id of each document in a language, given by its ISO 639 code, however the metadata spells that.
-- Example: FROM word_ids SEMI JOIN documents_in('de') USING (doc_id)
CREATE OR REPLACE MACRO documents_in(code) AS TABLE
SELECT doc_id FROM _stored('_languages') WHERE language = code;
