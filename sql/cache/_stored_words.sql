-- The stored result of _count_words('tokens').
CREATE OR REPLACE MACRO _stored_words() AS TABLE
SELECT word, freq, docs FROM _words;
