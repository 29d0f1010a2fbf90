-- Takes the tokens of the documents in _removed out of the corpus, and out of the word counts.
CREATE TEMP VIEW _removed_ids AS
SELECT doc_id, sentence_id, position, word_id AS word
FROM _tokens
WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

UPDATE _words SET freq = _words.freq - gone.freq, docs = _words.docs - gone.docs
FROM _count_words('_removed_ids') AS gone
WHERE _words.word_id = gone.word;

DELETE FROM _words WHERE freq = 0;

DELETE FROM _tokens WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _spans WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _languages WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DROP VIEW _removed_ids;
