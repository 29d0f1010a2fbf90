-- One row per `pattern` of a relation and word of a lexicon that is LIKE it, in any case: pattern, id, word, freq.
CREATE OR REPLACE MACRO _words_like(patterns, lexicon) AS TABLE
WITH _pattern_ends AS (
    SELECT DISTINCT
        pattern,
        regexp_extract(pattern, '^[^%_\\]*') AS opening,
        regexp_extract(pattern, '[^%_\\]*$') AS ending
    FROM query_table(patterns)
),

-- A pattern is tried only on the words that share a key with it: the whole word, or a few letters from one end.
_keyed_patterns AS MATERIALIZED (
    SELECT
        pattern,
        CASE
            WHEN opening = pattern THEN 1000
            WHEN length(opening) >= length(ending) THEN least(length(opening), 4)
            ELSE -least(length(ending), 4)
        END AS reach,
        if(reach < 0, right(pattern, -reach), left(pattern, reach)) AS letters
    FROM _pattern_ends
),

_keyed_words AS (
    SELECT *, if(reach < 0, right(word, -reach), left(word, reach)) AS letters
    FROM (SELECT id, fold_case(word) AS word, freq FROM query_table(lexicon))
    CROSS JOIN (SELECT DISTINCT reach FROM _keyed_patterns)
)

SELECT pattern, id, word, freq
FROM _keyed_words
INNER JOIN _keyed_patterns USING (reach, letters)
WHERE word LIKE pattern ESCAPE '\';
