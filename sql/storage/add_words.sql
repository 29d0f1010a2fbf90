-- Adds _added_words to the vocabulary.
UPDATE _words SET freq = _words.freq + added.freq, docs = _words.docs + added.docs
FROM _added_words AS added
WHERE _words.word_id = added.word_id AND NOT added.is_new;

INSERT INTO _words SELECT word_id, word, freq, docs FROM _added_words WHERE is_new;

DROP TABLE _added_words;
