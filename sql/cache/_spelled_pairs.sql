-- Pairs of word ids, with their words.
CREATE OR REPLACE MACRO _spelled_pairs(pairs) AS TABLE
SELECT
    first_word.word AS w1,
    second_word.word AS w2,
    pair.* EXCLUDE (id1, id2)
FROM query_table(pairs) AS pair
INNER JOIN _words AS first_word ON pair.id1 = first_word.word_id
INNER JOIN _words AS second_word ON pair.id2 = second_word.word_id;
