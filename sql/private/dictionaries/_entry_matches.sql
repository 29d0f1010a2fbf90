-- All that the entries of a dictionary match in some _ids, each with its category and entry. A match of one token is a
-- word's id, word and freq. That of a phrase is a hit, with its words as `word` and their ids as `covered`.
-- In each category a token `is_counted` once: for the longest phrase that starts first, or else for its closest entry.
CREATE OR REPLACE MACRO _entry_matches(dictionary, ids, lexicon) AS TABLE
WITH _steps AS MATERIALIZED (SELECT * FROM _entry_steps(dictionary)),

_step_words AS MATERIALIZED (SELECT * FROM _words_like('_steps', lexicon)),

-- A phrase is sought only around its rarest word.
_anchors AS MATERIALIZED (
    SELECT reading, length, step, pattern
    FROM _steps
    LEFT JOIN (SELECT pattern, sum(freq) AS freq FROM _step_words GROUP BY pattern) USING (pattern)
    WHERE length > 1
    QUALIFY row_number() OVER (PARTITION BY reading ORDER BY freq NULLS FIRST, step) = 1 AND freq > 0
),

_places_to_try AS MATERIALIZED (
    SELECT doc_id, sentence_id, position - step AS first_position, reading, unnest(range(length)) AS tried_step
    FROM query_table(ids)
    INNER JOIN (SELECT * FROM _anchors INNER JOIN _step_words USING (pattern)) USING (id)
),

_tried_tokens AS MATERIALIZED (
    SELECT place.* RENAME (tried_step AS step), token.id
    FROM query_table(ids) AS token
    INNER JOIN _places_to_try AS place
        ON
            token.position = first_position + tried_step AND token.sentence_id = place.sentence_id
            AND token.doc_id = place.doc_id
),

_phrase_matches AS MATERIALIZED (
    SELECT
        category, entry, precedence, doc_id, sentence_id, first_position, first_position + length - 1 AS last_position,
        string_agg(word, ' ' ORDER BY step) AS word, list(id) AS covered
    FROM _tried_tokens
    INNER JOIN _steps USING (reading, step)
    INNER JOIN _step_words USING (pattern, id)
    GROUP BY category, entry, precedence, reading, length, doc_id, sentence_id, first_position
    HAVING count(*) = length
),

-- Phrases of different categories may overlap, as if they were in different documents.
_longest_phrases AS (
    SELECT (doc_id, category) AS doc_id, sentence_id, first_position, max(last_position) AS last_position
    FROM _phrase_matches AS found
    GROUP BY found.doc_id, category, sentence_id, first_position
)

SELECT category, entry, id, word, freq, row_number() OVER (PARTITION BY category, id ORDER BY precedence) = 1 AS is_counted
FROM _steps
INNER JOIN _step_words USING (pattern)
WHERE length = 1
UNION ALL BY NAME
SELECT
    found.* EXCLUDE (precedence),
    1 AS freq,
    kept.first_position IS NOT NULL AND row_number() OVER (
        PARTITION BY category, found.doc_id, found.sentence_id, found.first_position, found.last_position
        ORDER BY precedence
    ) = 1 AS is_counted
FROM _phrase_matches AS found
LEFT JOIN _without_overlaps('_longest_phrases') AS kept
    ON
        (found.doc_id, category) = kept.doc_id AND found.sentence_id = kept.sentence_id
        AND found.first_position = kept.first_position AND found.last_position = kept.last_position;
