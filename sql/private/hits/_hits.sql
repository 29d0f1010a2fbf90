-- One row per occurrence of a phrase among _spelled tokens: doc_id, sentence_id, first_position, last_position.
CREATE OR REPLACE MACRO _hits(phrase, spelled) AS TABLE
-- A filter on a constant list runs on the lexicon, before any token is read. It only narrows the search: were
-- `phrase` a caller's column named word, the token's would take its place here.
WITH _occurrences AS NOT MATERIALIZED (
    SELECT *
    FROM (SELECT doc_id, sentence_id, position, word FROM query_table(spelled))
    WHERE list_contains(list_distinct(flatten(_phrase_readings(phrase))), word)
),

_pieces AS MATERIALIZED (
    SELECT * FROM _occurrences WHERE NOT _is_one_word(phrase)
),

_readings AS (
    SELECT row_number() OVER () AS reading, words
    FROM (SELECT DISTINCT unnest(_phrase_readings(phrase)) AS words)
    WHERE list_has_all((SELECT list(DISTINCT piece.word) FROM _pieces AS piece), words)
),

_sought AS (
    SELECT reading, len(words) AS length, unnest(words) AS word, unnest(range(len(words))) AS steps FROM _readings
),

_complete AS (
    SELECT doc_id, sentence_id, position - steps AS first_position, max(position) AS reaches
    FROM _pieces
    INNER JOIN _sought USING (word)
    GROUP BY reading, length, doc_id, sentence_id, first_position
    HAVING count(*) = length
)

SELECT doc_id, sentence_id, position AS first_position, position AS last_position
FROM (SELECT nfc_normalize(phrase) AS _sought_word WHERE _is_one_word(phrase))
INNER JOIN _occurrences ON _sought_word = word
UNION ALL
SELECT doc_id, sentence_id, first_position, max(reaches) AS last_position
FROM _complete
GROUP BY doc_id, sentence_id, first_position;
