-- One row per occurrence of a typed phrase among _spelled tokens: doc_id, sentence_id, first_position, last_position.
CREATE OR REPLACE MACRO _hits(phrase, spelled) AS TABLE
WITH _single_word AS (
    SELECT doc_id, sentence_id, position AS first_position, position AS last_position
    FROM (SELECT doc_id, sentence_id, position, fold_case(word) AS _spelling FROM query_table(spelled))
    WHERE _spelling = fold_case(nfc_normalize(phrase))
),

-- A filter on a constant list runs on the lexicon, before any token is read.
_pieces AS MATERIALIZED (
    SELECT *
    FROM (SELECT doc_id, sentence_id, position, fold_case(word) AS _spelling FROM query_table(spelled))
    WHERE list_contains(list_distinct(flatten(_phrase_readings(fold_case(phrase)))), _spelling)
),

_readings AS (
    SELECT row_number() OVER () AS reading, words
    FROM (SELECT DISTINCT unnest(_phrase_readings(fold_case(phrase))) AS words)
    WHERE
        list_has_all((SELECT list(DISTINCT piece._spelling) FROM _pieces AS piece), words)
        -- Only a parser cuts "cannot", and other text has "can not" as written.
        AND (NOT list_contains(_split_phrase(lower(phrase)), 'cannot') OR 'cannot' IN words OR _stores('deprel'))
),

_sought AS (
    SELECT reading, len(words) AS length, unnest(words) AS _spelling, unnest(range(len(words))) AS steps FROM _readings
),

_complete AS (
    SELECT doc_id, sentence_id, position - steps AS first_position, max(position) AS reaches
    FROM _pieces
    INNER JOIN _sought USING (_spelling)
    GROUP BY reading, length, doc_id, sentence_id, first_position
    HAVING count(*) = length
),

_any_reading AS (
    SELECT doc_id, sentence_id, first_position, max(reaches) AS last_position
    FROM _complete
    GROUP BY doc_id, sentence_id, first_position
)

-- `query_table` cannot choose between these, as the phrase may be a column of the caller's.
SELECT * FROM _single_word WHERE _is_one_word(phrase)
UNION ALL
SELECT * FROM _any_reading WHERE NOT _is_one_word(phrase);
