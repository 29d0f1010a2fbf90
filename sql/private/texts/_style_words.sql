-- The `size` commonest words of a lexicon, as an (id, word) list with the commonest as 1.
CREATE OR REPLACE MACRO _style_words(lexicon, size) AS TABLE
SELECT (row_number() OVER (ORDER BY freq DESC, word))::INTEGER AS id, word
FROM (SELECT word, freq FROM query_table(lexicon) WHERE freq > 0 AND is_word(word) ORDER BY freq DESC, word LIMIT size);
