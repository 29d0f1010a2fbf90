-- Pairs (w1, w2, n12, docs) with the frequencies of their words as margins, and the number of tokens as n.
CREATE OR REPLACE MACRO _with_word_margins(pairs, frequencies) AS TABLE
SELECT
    pair.w1,
    pair.w2,
    pair.n12,
    first_word.freq AS n1,
    second_word.freq AS n2,
    (SELECT sum(every_word.freq)::BIGINT FROM query_table(frequencies) AS every_word) AS n,
    pair.docs
FROM query_table(pairs) AS pair
INNER JOIN query_table(frequencies) AS first_word ON pair.w1 = first_word.word
INNER JOIN query_table(frequencies) AS second_word ON pair.w2 = second_word.word;
