-- The words that are to get a lemma: those of the documents that the model `lemmas` annotates, if they have none yet
-- or all are done $anew.
CREATE TEMP TABLE _to_lemmatise AS
SELECT doc_id, language
FROM _languages
SEMI JOIN (SELECT doc_id FROM _documents WHERE annotated_by::VARCHAR LIKE 'lemmas %') AS chosen USING (doc_id)
WHERE $anew OR doc_id IN (SELECT bare.doc_id FROM _tokens AS bare WHERE bare.lemma IS NULL);

CREATE TEMP TABLE _their_words AS
SELECT language, word_id, word
FROM (SELECT DISTINCT language, word_id FROM _tokens INNER JOIN _to_lemmatise USING (doc_id)) AS used
INNER JOIN _words USING (word_id);
