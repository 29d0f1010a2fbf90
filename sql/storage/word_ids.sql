-- The word id of each staged slot.
SELECT slot, word_id
FROM _staged_words
INNER JOIN _added_words ON _staged_words.word = _added_words.word;
