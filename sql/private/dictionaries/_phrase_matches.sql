-- One row per occurrence in some _ids of a reading of several _entry_steps, whose patterns have these _words_like them:
-- category, entry, precedence, a hit, its words as `word`, and their ids as `covered`.
CREATE OR REPLACE MACRO _phrase_matches(steps, words, ids) AS TABLE
WITH _openings AS MATERIALIZED (
    SELECT reading, length, arg_min(pattern, step) AS one, arg_max(pattern, step) AS other
    FROM query_table(steps)
    WHERE length > 1 AND step < 2
    GROUP BY reading, length
),

_opening_words AS MATERIALIZED (
    SELECT pattern, id, id AS word, dense_rank() OVER (ORDER BY id)::INTEGER AS number
    FROM query_table(words)
    WHERE pattern IN (SELECT unnest([one, other]) FROM _openings)
),

_own_ids AS (SELECT DISTINCT id, word FROM _opening_words),

_own_numbers AS (SELECT DISTINCT number AS id, word FROM _opening_words),

_possible_openings AS NOT MATERIALIZED (
    SELECT doc_id, sentence_id, position, first_word.pattern AS one, second_word.pattern AS other
    FROM _neighbours(ids, '_own_ids', '_own_numbers')
    INNER JOIN _opening_words AS first_word ON w1 = first_word.number
    INNER JOIN _opening_words AS second_word ON w2 = second_word.number
),

-- A phrase is tried only where its first two words meet.
_opened AS (
    SELECT doc_id, sentence_id, position, reading, length
    FROM _streamed('_possible_openings')
    INNER JOIN _openings USING (one, other)
),

_places_to_try AS (
    SELECT doc_id, sentence_id, position AS first_position, reading, unnest(range(length)) AS step
    FROM _few('_opened')
),

_tried_tokens AS MATERIALIZED (
    SELECT place.*, token.id
    FROM query_table(ids) AS token
    INNER JOIN _places_to_try AS place
        ON
            token.position = first_position + step AND token.sentence_id = place.sentence_id
            AND token.doc_id = place.doc_id
)

SELECT
    category, entry, precedence, doc_id, sentence_id, first_position, first_position + length - 1 AS last_position,
    array_to_string(_ordered_list(word, step), ' ') AS word,
    list(id) AS covered
FROM _tried_tokens
INNER JOIN query_table(steps) USING (reading, step)
INNER JOIN query_table(words) USING (pattern, id)
GROUP BY category, entry, precedence, reading, length, doc_id, sentence_id, first_position
HAVING count(*) = length;
