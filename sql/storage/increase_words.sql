-- Adds _increments to the counts of words that the corpus had already.
UPDATE _words SET freq = _words.freq + added.freq, docs = _words.docs + added.docs
FROM _increments AS added
WHERE _words.word_id = added.word_id;
