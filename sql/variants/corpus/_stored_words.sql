-- The stored result of _count_words('tokens'), with the id that stands for each word in `word_ids`.
CREATE OR REPLACE MACRO _stored_words() AS TABLE
SELECT word_id, word, freq, docs FROM _words;
