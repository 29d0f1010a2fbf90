-- Adds the _new_pairs, of the tokens past $after, to the stored counts, and gives all pairs their new margins.
-- Documents come whole, so `docs` and `witnesses` add up too.
CREATE TEMP TABLE _changed_words AS
SELECT word_id, word, freq FROM _words SEMI JOIN (SELECT word_id FROM _tokens WHERE position > $after) USING (word_id);

CREATE TEMP TABLE _pairs_to_store AS
WITH _changed AS (
    SELECT
        w1,
        w2,
        coalesce(stored.n12, 0) + coalesce(added.n12, 0) AS n12,
        coalesce(added.n1, stored.n1) AS n1,
        coalesce(added.n2, stored.n2) AS n2,
        coalesce(stored.docs, 0) + coalesce(added.docs, 0) AS docs,
        coalesce(stored.witnesses, 0) + coalesce(added.witnesses, 0) AS witnesses
    FROM _pairs AS stored
    FULL JOIN _spelled_pairs('_new_pairs', '_changed_words') AS added USING (w1, w2)
)

SELECT
    w1,
    w2,
    n12,
    coalesce(first_word.freq, n1) AS n1,
    coalesce(second_word.freq, n2) AS n2,
    $n::BIGINT AS n,
    docs,
    witnesses - (unwitnessed.w1 IS NOT NULL)::BIGINT AS witnesses
FROM _changed
LEFT JOIN _unwitnessed_pairs AS unwitnessed USING (w1, w2)
LEFT JOIN _changed_words AS first_word ON _changed.w1 = first_word.word
LEFT JOIN _changed_words AS second_word ON _changed.w2 = second_word.word;

DROP TABLE _changed_words;
