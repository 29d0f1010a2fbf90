-- One row per word of the corpus: word_id, word, freq. The ids are those of `word_ids`, until the corpus changes.
-- Example: FROM vocabulary() WHERE word LIKE 'tim%'
CREATE OR REPLACE MACRO vocabulary() AS TABLE
SELECT word_id, word, freq FROM _stored('_words');
