-- Copies the common words' tokens past $after, and all the tokens of the words that have become common.
INSERT INTO _common_tokens
SELECT doc_id, sentence_id, position, word_id
FROM _tokens
WHERE position > $after AND word_id IN (SELECT known.word_id FROM _common_words AS known)
ORDER BY word_id, position;

-- Rarer words are found quickly enough by one pass over the text.
CREATE TEMP TABLE _newly_common AS
SELECT word_id
FROM _words
ANTI JOIN _common_words USING (word_id)
WHERE freq >= greatest(50000, (SELECT count(*) FROM _tokens) / 250) AND EXISTS (SELECT 1 FROM _tokens);

INSERT INTO _common_tokens
SELECT doc_id, sentence_id, position, word_id
FROM _tokens
WHERE word_id IN (SELECT added.word_id FROM _newly_common AS added)
ORDER BY word_id, position;

INSERT INTO _common_words SELECT word_id FROM _newly_common;

DROP TABLE _newly_common;
