-- Gives each pair the frequencies of its words.
CREATE TEMP TABLE _pairs_to_store AS
SELECT id1, id2, n12, first_word.freq AS n1, second_word.freq AS n2, $n::BIGINT AS n, pair.docs
FROM _pair_changes AS pair
INNER JOIN _words AS first_word ON pair.id1 = first_word.word_id
INNER JOIN _words AS second_word ON pair.id2 = second_word.word_id;

DROP TABLE _pair_changes;
