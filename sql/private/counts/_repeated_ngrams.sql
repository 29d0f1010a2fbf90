-- One row per n-gram of one to five words of a _word_list that occurs `min_count` times or more: run, freq, docs.
-- Each length is counted only where the one before it repeats. Single words, and the pairs whose PMI is below
-- `lowest`, have no `docs`: they are most of the text, and counting its documents would double the time.
CREATE OR REPLACE MACRO _repeated_ngrams(numbered, listed, n, min_count, lowest) AS TABLE
WITH _openings AS MATERIALIZED (
    SELECT doc_id, w1 AS id1, w2 AS id2, w3 AS id3, w4 AS id4, w5 AS id5 FROM _runs(numbered, 5) WHERE w2 IS NOT NULL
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
)

SELECT [id] AS run, freq, NULL::BIGINT AS docs FROM query_table(listed)
UNION ALL
SELECT [id1, id2] AS run, freq, NULL AS docs FROM _twos WHERE NOT is_wanted
UNION ALL
SELECT [id1, id2] AS run, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_twos
WHERE is_wanted
GROUP BY id1, id2
UNION ALL
SELECT [id1, id2, id3] AS run, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_threes
GROUP BY id1, id2, id3
UNION ALL
SELECT [id1, id2, id3, id4] AS run, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_fours
GROUP BY id1, id2, id3, id4
UNION ALL
SELECT [id1, id2, id3, id4, id5] AS run, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_fours
WHERE id5 IS NOT NULL
GROUP BY id1, id2, id3, id4, id5
HAVING count(*) >= min_count;
