-- One row per adjacent pair of the words of a lexicon in a source: w1, w2, n12, n1, n2, docs.
CREATE OR REPLACE MACRO _adjacent_pairs(source, lexicon) AS TABLE
WITH _paired_ids AS (
    SELECT * FROM _numbered(source, lexicon)
)

SELECT first_word.word AS w1, second_word.word AS w2, n12, first_word.freq AS n1, second_word.freq AS n2, pair.docs
FROM _count_pairs('_paired_ids') AS pair
INNER JOIN query_table(lexicon) AS first_word ON pair.w1 = first_word.id
INNER JOIN query_table(lexicon) AS second_word ON pair.w2 = second_word.id;
