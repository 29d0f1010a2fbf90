-- The words of the tokens past $after, with their new frequencies.
CREATE TEMP TABLE _changed_words AS
SELECT word_id, word, freq FROM _words SEMI JOIN (SELECT word_id FROM _tokens WHERE position > $after) USING (word_id);
