-- Outside a corpus file no counts are imported.
CREATE OR REPLACE MACRO _stored_ngrams() AS TABLE
SELECT [''] AS words, 0 AS freq, 0 AS docs WHERE FALSE;
