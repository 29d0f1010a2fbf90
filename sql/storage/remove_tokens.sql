-- Takes the tokens of the documents in _removed out of the corpus, and out of the word counts.
CREATE TEMP VIEW _removed_ids AS
SELECT doc_id, sentence_id, position, word_id AS word
FROM _tokens
WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

CREATE TEMP TABLE _changed_words AS
SELECT word_id, _words.word, _words.freq - gone.freq AS freq, _words.docs - gone.docs AS remaining_docs
FROM _words
INNER JOIN _count_words('_removed_ids') AS gone ON _words.word_id = gone.word;

CREATE OR REPLACE TABLE _words AS
SELECT word_id, _words.word, coalesce(changed.freq, _words.freq) AS freq, coalesce(remaining_docs, docs) AS docs
FROM _words
LEFT JOIN _changed_words AS changed USING (word_id)
WHERE changed.freq IS DISTINCT FROM 0;

DELETE FROM _tokens WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DELETE FROM _spans WHERE doc_id IN (SELECT _removed.doc_id FROM _removed);

DROP VIEW _removed_ids;

DROP TABLE _changed_words;
