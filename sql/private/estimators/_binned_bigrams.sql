-- Bigrams (words, r, ...) with their bin, from a (word, freq) vocabulary. A word outside it counts as half a token.
CREATE OR REPLACE MACRO _binned_bigrams(bigrams, vocabulary, source) AS TABLE
SELECT
    bigram.*,
    _bigram_bin(coalesce(first_word.freq, 0.5), coalesce(second_word.freq, 0.5), word_total, pair_total) AS bin
FROM query_table(bigrams) AS bigram
CROSS JOIN _sample_sizes(source)
LEFT JOIN query_table(vocabulary) AS first_word ON bigram.words[1] = first_word.word
LEFT JOIN query_table(vocabulary) AS second_word ON bigram.words[2] = second_word.word;
