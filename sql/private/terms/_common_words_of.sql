-- The 150 commonest words of a source or a frequency list, in lower case: word, freq.
CREATE OR REPLACE MACRO _common_words_of(reference) AS TABLE
SELECT * FROM _side_words(reference) WHERE is_word(word) AND NOT contains(word, ' ') ORDER BY freq DESC, word LIMIT 150;
