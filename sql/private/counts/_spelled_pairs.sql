-- Pairs of the corpus's word ids, with their words.
CREATE OR REPLACE MACRO _spelled_pairs(pairs) AS TABLE
SELECT
    first_word.word AS w1,
    second_word.word AS w2,
    pair.* EXCLUDE (id1, id2)
FROM query_table(pairs) AS pair
-- Every id has a word. LEFT keeps the pairs on the probing side, where a top-N can skip their row groups.
LEFT JOIN _stored_words() AS first_word ON pair.id1 = first_word.word_id
LEFT JOIN _stored_words() AS second_word ON pair.id2 = second_word.word_id;
