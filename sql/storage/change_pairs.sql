-- Adds the _new_pairs, of the tokens past $after, to the stored counts, and gives all pairs their new margins.
-- Documents come whole, so `docs` and `witnesses` add up too.
CREATE TEMP TABLE _changed_words AS
SELECT word_id, word, freq FROM _words SEMI JOIN (SELECT word_id FROM _tokens WHERE position > $after) USING (word_id);

CREATE TEMP TABLE _added_pairs AS
SELECT added.*, added.witnesses - (unwitnessed.id1 IS NOT NULL)::BIGINT AS gain
FROM _spelled_pairs('_new_pairs', '_changed_words') AS added
LEFT JOIN _unwitnessed_pairs AS unwitnessed USING (id1, id2);

CREATE TEMP TABLE _pairs_to_store AS
SELECT
    w1,
    w2,
    coalesce(stored.n12, 0) + coalesce(added.n12, 0) AS n12,
    coalesce(added.n1, first_word.freq, stored.n1) AS n1,
    coalesce(added.n2, second_word.freq, stored.n2) AS n2,
    $n::BIGINT AS n,
    coalesce(stored.docs, 0) + coalesce(added.docs, 0) AS docs,
    greatest(coalesce(stored.witnesses, 0) + coalesce(added.gain, 0), 1) AS witnesses
FROM _pairs AS stored
FULL JOIN _added_pairs AS added USING (w1, w2)
LEFT JOIN _changed_words AS first_word ON stored.w1 = first_word.word
LEFT JOIN _changed_words AS second_word ON stored.w2 = second_word.word;

DELETE FROM _unwitnessed_pairs AS unwitnessed
USING _added_pairs AS added
WHERE unwitnessed.id1 = added.id1 AND unwitnessed.id2 = added.id2 AND added.witnesses > 0;

-- A pair that has no sightings but the added ones is new.
INSERT INTO _unwitnessed_pairs
SELECT id1, id2
FROM _pairs_to_store
INNER JOIN (SELECT * FROM _added_pairs WHERE witnesses = 0) AS added USING (w1, w2, n12);

DROP TABLE _changed_words;

DROP TABLE _added_pairs;
