-- Gives the tokens of _to_lemmatise their lemmas, from the (language, word_id, lemma) of _lemmas.
UPDATE _tokens SET lemma = _lemmas.lemma
FROM _to_lemmatise, _lemmas
WHERE
    _tokens.doc_id = _to_lemmatise.doc_id
    AND _tokens.word_id = _lemmas.word_id AND _to_lemmatise.language = _lemmas.language;

DROP TABLE _to_lemmatise;
DROP TABLE _their_words;
