-- All that the entries of a `dictionary` match, each row with its category and entry. A match of one token is a word of
-- the source: id, word, freq. That of a phrase is a hit, with its words as `word` and their ids as `covered`.
-- `is_counted` says which of them `dictionary_hits` takes.
-- Example: WITH topics (category, entry) AS (VALUES ('time', 'day*'), ('time', 'year*'))
--     FROM dictionary_matches('topics')
CREATE OR REPLACE MACRO dictionary_matches(dictionary, source := 'tokens') AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_steps AS MATERIALIZED (SELECT * FROM _entry_steps(dictionary)),

_step_words AS MATERIALIZED (SELECT * FROM _words_like('_steps', '_source_lexicon')),

_found_phrases AS MATERIALIZED (SELECT * FROM _phrase_matches('_steps', '_step_words', '_source_ids')),

-- Phrases of different categories may overlap, as if they were in different documents.
_longest_phrases AS (
    SELECT (doc_id, category) AS doc_id, sentence_id, first_position, max(last_position) AS last_position
    FROM _found_phrases AS found
    GROUP BY found.doc_id, category, sentence_id, first_position
)

SELECT
    category, entry, id, word, freq,
    row_number() OVER (PARTITION BY category, id ORDER BY precedence) = 1 AS is_counted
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
FROM _found_phrases AS found
LEFT JOIN _without_overlaps('_longest_phrases') AS kept
    ON
        (found.doc_id, category) = kept.doc_id AND found.sentence_id = kept.sentence_id
        AND found.first_position = kept.first_position AND found.last_position = kept.last_position;
