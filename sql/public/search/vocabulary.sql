-- One row per word of the corpus: word_id, word, freq. The id is that of `word_ids`, and holds until the corpus changes.
CREATE OR REPLACE MACRO vocabulary() AS TABLE
SELECT word_id, word, freq FROM _stored('_words');
