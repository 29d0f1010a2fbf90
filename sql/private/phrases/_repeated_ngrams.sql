-- One row per n-gram of one to five words of a _word_list that occurs `min_count` times or more: run, freq, docs,
-- witnesses. Each length is counted only where the one before it repeats. Single words, and the pairs whose PMI is
-- below `lowest`, have no `docs`: they are most of the text, and counting its documents would double the time.
CREATE OR REPLACE MACRO _repeated_ngrams(ids, numbered, listed, witnesses, n, min_count, lowest) AS TABLE
WITH _openings AS MATERIALIZED (
    SELECT doc_id, position, w1 AS id1, w2 AS id2, w3 AS id3, w4 AS id4, w5 AS id5
    FROM _runs(numbered, 5)
    WHERE w2 IS NOT NULL
),

_twos AS MATERIALIZED (
    SELECT id1, id2, pair.freq, pmi(pair.freq, first_word.freq, second_word.freq, n) >= lowest AS is_wanted
    FROM (SELECT id1, id2, count(*) AS freq FROM _openings GROUP BY id1, id2 HAVING count(*) >= min_count) AS pair
    INNER JOIN query_table(listed) AS first_word ON pair.id1 = first_word.id
    INNER JOIN query_table(listed) AS second_word ON pair.id2 = second_word.id
),

_after_twos AS MATERIALIZED (
    SELECT _openings.*, is_wanted FROM _openings INNER JOIN _twos USING (id1, id2) WHERE is_wanted OR id3 IS NOT NULL
),

_threes AS MATERIALIZED (
    SELECT id1, id2, id3 FROM _after_twos WHERE id3 IS NOT NULL GROUP BY id1, id2, id3 HAVING count(*) >= min_count
),

_after_threes AS MATERIALIZED (
    SELECT * FROM _after_twos SEMI JOIN _threes USING (id1, id2, id3)
),

_fours AS MATERIALIZED (
    SELECT id1, id2, id3, id4
    FROM _after_threes
    WHERE id4 IS NOT NULL
    GROUP BY id1, id2, id3, id4
    HAVING count(*) >= min_count
),

_after_fours AS MATERIALIZED (
    SELECT * FROM _after_threes SEMI JOIN _fours USING (id1, id2, id3, id4)
),

_repeat_sightings AS NOT MATERIALIZED (
    SELECT doc_id, position, id1, id2 FROM _after_twos WHERE is_wanted
    UNION ALL BY NAME
    SELECT doc_id, position, id1, id2, id3 FROM _after_threes
    UNION ALL BY NAME
    SELECT doc_id, position, id1, id2, id3, id4 FROM _after_fours
    UNION ALL BY NAME
    SELECT doc_id, position, id1, id2, id3, id4, id5 FROM _after_fours WHERE id5 IS NOT NULL
)

SELECT [id] AS run, freq FROM query_table(listed)
UNION ALL BY NAME
SELECT [id1, id2] AS run, freq FROM _twos WHERE NOT is_wanted
UNION ALL BY NAME
SELECT _run_words(id1, id2, id3, id4, id5, NULL, NULL, NULL) AS run, freq, docs, tally.witnesses
FROM _count_sightings('_repeat_sightings', ids, witnesses) AS tally
WHERE freq >= min_count;
