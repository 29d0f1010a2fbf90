-- Adds _pair_changes to the stored counts, and gives each pair the frequencies of its words.
-- Documents come and go whole, so `docs` adds up too. A pair whose word has gone has gone too.
CREATE TEMP TABLE _pairs_to_store AS
WITH _earlier_pairs AS (
    SELECT first_word.word_id AS id1, second_word.word_id AS id2, n12, pair.docs
    FROM _pairs AS pair
    INNER JOIN _words AS first_word ON pair.w1 = first_word.word
    INNER JOIN _words AS second_word ON pair.w2 = second_word.word
),

_changed AS (
    SELECT
        id1,
        id2,
        coalesce(stored.n12, 0) + coalesce(changed.n12, 0) AS n12,
        coalesce(stored.docs, 0) + coalesce(changed.docs, 0) AS docs
    FROM _earlier_pairs AS stored
    FULL JOIN _pair_changes AS changed USING (id1, id2)
    WHERE coalesce(stored.n12, 0) + coalesce(changed.n12, 0) > 0
)

SELECT id1, id2, n12, first_word.freq AS n1, second_word.freq AS n2, $n::BIGINT AS n, pair.docs
FROM _changed AS pair
INNER JOIN _words AS first_word ON pair.id1 = first_word.word_id
INNER JOIN _words AS second_word ON pair.id2 = second_word.word_id;
