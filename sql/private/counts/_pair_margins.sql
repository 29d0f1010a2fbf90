-- One row per adjacent pair of a source, without its words: n12, n1, n2.
CREATE OR REPLACE MACRO _pair_margins(source) AS TABLE
WITH _margin_words AS (
    SELECT * FROM word_counts(source)
),

_margin_pairs AS (
    SELECT * FROM bigram_counts(source)
)

SELECT n12, first_word.freq AS n1, second_word.freq AS n2
FROM _margin_pairs AS pair
INNER JOIN _margin_words AS first_word ON pair.w1 = first_word.word
INNER JOIN _margin_words AS second_word ON pair.w2 = second_word.word;
