-- Outside a corpus file no words are stored.
CREATE OR REPLACE MACRO _stored_words() AS TABLE
SELECT 0 AS word_id, '' AS word, 0::BIGINT AS freq, 0::BIGINT AS docs WHERE FALSE;
