-- One row per adjacent pair of the words of a _word_list: w1, w2, n12, n1, n2, n, docs.
CREATE OR REPLACE MACRO _adjacent_pairs(ids, lexicon, listed) AS TABLE
WITH _paired_ids AS (
    SELECT * FROM _numbered(ids, lexicon, listed)
)

SELECT
    first_word.word AS w1,
    second_word.word AS w2,
    n12,
    first_word.freq AS n1,
    second_word.freq AS n2,
    (SELECT sum(entry.freq)::BIGINT FROM query_table(lexicon) AS entry) AS n,
    docs
FROM _count_pairs('_paired_ids') AS pair
INNER JOIN query_table(listed) AS first_word ON pair.w1 = first_word.id
INNER JOIN query_table(listed) AS second_word ON pair.w2 = second_word.id;
