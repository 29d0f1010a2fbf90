-- One row per token of some _cased_ids that starts with a capital: doc_id, sentence_id, position, `is_unexplained` if
-- its place does not account for that, and `leads` if it is the first such token of a run.
CREATE OR REPLACE MACRO _capitals(cased, lexicon) AS TABLE
WITH _shapes AS MATERIALIZED (
    SELECT
        id,
        word,
        freq,
        CASE
            WHEN regexp_matches(word, '^\p{Ll}') THEN 'lower'
            WHEN regexp_matches(word, '^I(''|$)') THEN 'plain'
            WHEN regexp_matches(word, '^[\p{Lu}\p{Lt}]') THEN 'capital'
            -- A quotation, an item of a list or what follows a colon may start like a sentence.
            WHEN NOT is_word(word) AND word NOT IN (',', ';', '&', '-', '/') THEN 'opener'
        END AS shape
    FROM query_table(lexicon)
),

_shaped AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, id, shape FROM query_table(cased) INNER JOIN _shapes USING (id)
),

-- A sentence without a word in lower case is a heading.
_running_text AS (
    SELECT doc_id, sentence_id, min(position) AS opening
    FROM _shaped
    GROUP BY doc_id, sentence_id
    HAVING bool_or(shape = 'lower')
),

_capitals_and_openers AS MATERIALIZED (
    SELECT * FROM _shaped WHERE shape IN ('capital', 'opener')
),

_placed_capitals AS MATERIALIZED (
    SELECT
        token.*,
        coalesce(token.position > opening AND (earlier.shape IS DISTINCT FROM 'opener'), FALSE) AS is_inside,
        is_inside AND earlier.shape IS NULL AS leads
    FROM _capitals_and_openers AS token
    LEFT JOIN _running_text USING (doc_id, sentence_id)
    LEFT JOIN _capitals_and_openers AS earlier
        ON
            token.position = earlier.position + 1
            AND token.sentence_id = earlier.sentence_id AND token.doc_id = earlier.doc_id
    WHERE token.shape = 'capital'
),

_inside AS (
    SELECT lower(word) AS folded, sum(sightings) AS inside
    FROM (SELECT id, count(*) AS sightings FROM _placed_capitals WHERE is_inside GROUP BY id)
    INNER JOIN _shapes USING (id)
    GROUP BY folded
),

-- Nor does its place explain the capital of a word that mostly has one inside sentences too.
_mostly_capitalised AS (
    SELECT id
    FROM _shapes
    SEMI JOIN (
        SELECT folded
        FROM _inside
        LEFT JOIN (SELECT lower(word) AS folded, freq FROM _shapes WHERE shape = 'lower') USING (folded)
        GROUP BY folded, inside
        HAVING inside >= coalesce(sum(freq), 0)
    ) ON lower(word) = folded
    WHERE shape = 'capital'
)

SELECT
    doc_id,
    sentence_id,
    position,
    id,
    leads,
    is_inside OR id IN (SELECT usual.id FROM _mostly_capitalised AS usual) AS is_unexplained
FROM _placed_capitals;
