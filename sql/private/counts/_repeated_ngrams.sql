-- One row per n-gram of one to five words of a lexicon that a source has `min_count` times or more: ids, freq, docs.
-- Each length is counted only where the one before it repeats. Single words, and the pairs whose PMI is below
-- `lowest`, have no `docs`: they are most of the text, and counting its documents would double the time.
CREATE OR REPLACE MACRO _repeated_ngrams(source, lexicon, n, min_count, lowest) AS TABLE
WITH _openings AS MATERIALIZED (
    SELECT
        doc_id,
        word AS id1,
        -- The next words, for as long as they follow without a gap in one sentence.
        if(lead((sentence_id, position), 1) OVER w = (sentence_id, position + 1), lead(word, 1) OVER w, NULL) AS id2,
        if(lead((sentence_id, position), 2) OVER w = (sentence_id, position + 2), lead(word, 2) OVER w, NULL) AS id3,
        if(lead((sentence_id, position), 3) OVER w = (sentence_id, position + 3), lead(word, 3) OVER w, NULL) AS id4,
        if(lead((sentence_id, position), 4) OVER w = (sentence_id, position + 4), lead(word, 4) OVER w, NULL) AS id5
    FROM _numbered(source, lexicon)
    WINDOW w AS (PARTITION BY doc_id ORDER BY sentence_id, position)
    QUALIFY id2 IS NOT NULL
),

_twos AS MATERIALIZED (
    SELECT id1, id2, pair.freq, pmi(pair.freq, first_word.freq, second_word.freq, n) >= lowest AS is_wanted
    FROM (SELECT id1, id2, count(*) AS freq FROM _openings GROUP BY id1, id2 HAVING count(*) >= min_count) AS pair
    INNER JOIN query_table(lexicon) AS first_word ON pair.id1 = first_word.id
    INNER JOIN query_table(lexicon) AS second_word ON pair.id2 = second_word.id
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

SELECT [id] AS ids, freq, NULL::BIGINT AS docs FROM query_table(lexicon)
UNION ALL
SELECT [id1, id2] AS ids, freq, NULL AS docs FROM _twos WHERE NOT is_wanted
UNION ALL
SELECT [id1, id2] AS ids, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_twos
WHERE is_wanted
GROUP BY id1, id2
UNION ALL
SELECT [id1, id2, id3] AS ids, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_threes
GROUP BY id1, id2, id3
UNION ALL
SELECT [id1, id2, id3, id4] AS ids, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_fours
GROUP BY id1, id2, id3, id4
UNION ALL
SELECT [id1, id2, id3, id4, id5] AS ids, count(*) AS freq, count(DISTINCT doc_id) AS docs
FROM _after_fours
WHERE id5 IS NOT NULL
GROUP BY id1, id2, id3, id4, id5
HAVING count(*) >= min_count;
