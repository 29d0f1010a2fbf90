-- Pairs of the ids of a (word_id, word) relation, with the words of id1 and id2.
CREATE OR REPLACE MACRO _spelled_pairs(pairs, vocabulary) AS TABLE
SELECT first_word.word AS w1, second_word.word AS w2, pair.*
FROM query_table(pairs) AS pair
-- Every id has a word. LEFT keeps the pairs on the probing side, and so in their order.
LEFT JOIN query_table(vocabulary) AS first_word ON pair.id1 = first_word.word_id
LEFT JOIN query_table(vocabulary) AS second_word ON pair.id2 = second_word.word_id;
