-- Every token of the commonest words once more, word by word, so that a search for one reads only its own rows.
CREATE TABLE _common_tokens (doc_id BIGINT, sentence_id BIGINT, position BIGINT, word_id INTEGER);
CREATE TABLE _common_words (word_id INTEGER);
