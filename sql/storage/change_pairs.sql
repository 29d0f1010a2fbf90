-- Adds _pair_changes to the stored counts, and gives the pairs of the _changed_words their new frequencies.
-- Documents come and go whole, so `docs` adds up too.
CREATE TEMP TABLE _pairs_to_store AS
WITH _changed AS (
    SELECT
        w1,
        w2,
        coalesce(stored.n12, 0) + coalesce(changed.n12, 0) AS n12,
        stored.n1,
        stored.n2,
        coalesce(stored.docs, 0) + coalesce(changed.docs, 0) AS docs
    FROM _pairs AS stored
    FULL JOIN _spelled_pairs('_pair_changes', '_changed_words') AS changed USING (w1, w2)
    WHERE coalesce(stored.n12, 0) + coalesce(changed.n12, 0) > 0
)

SELECT w1, w2, n12, coalesce(first_word.freq, n1) AS n1, coalesce(second_word.freq, n2) AS n2, $n::BIGINT AS n, docs
FROM _changed
LEFT JOIN _changed_words AS first_word ON _changed.w1 = first_word.word
LEFT JOIN _changed_words AS second_word ON _changed.w2 = second_word.word;

DROP TABLE _changed_words;
