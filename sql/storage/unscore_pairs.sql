-- The stored counts, to be scored again.
CREATE TEMP TABLE _pairs_to_store AS
SELECT first_word.word_id AS id1, second_word.word_id AS id2, n12, n1, n2, n, pair.docs
FROM _pairs AS pair
INNER JOIN _words AS first_word ON pair.w1 = first_word.word
INNER JOIN _words AS second_word ON pair.w2 = second_word.word;
