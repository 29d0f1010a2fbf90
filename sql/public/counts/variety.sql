-- One row per part of some `word_ids`, by the (doc_id, part) rows of `groups`: part, documents, tokens, words, types,
-- mattr. Words are the tokens with a letter, and types are the distinct words in lower case. MATTR (Covington and
-- McFall 2010) is the mean share of types in each run of `span` words, or in all the words of a part that has fewer.
-- Example: WITH parts AS (SELECT doc_id, name AS part FROM documents) FROM variety('word_ids', 'parts')
CREATE OR REPLACE MACRO variety(placed, groups, span := 100) AS TABLE
WITH _numbered_parts AS MATERIALIZED (
    SELECT doc_id, part, dense_rank() OVER (ORDER BY alphabetical(part), part)::INTEGER AS part_number
    FROM query_table(groups)
),

_types AS (
    SELECT word_id, min(word_id) OVER (PARTITION BY fold_case(word)) AS type_id
    FROM _stored('_words')
    WHERE is_word(word)
),

_running AS MATERIALIZED (
    SELECT part_number, type_id, row_number() OVER (PARTITION BY part_number ORDER BY position) AS place
    FROM query_table(placed)
    INNER JOIN _types USING (word_id)
    INNER JOIN _numbered_parts USING (doc_id)
),

_lengths AS (
    SELECT part_number, count(*) AS words, least(words, span) AS run FROM _running GROUP BY part_number
),

_repeats AS (
    SELECT *, lag(place, 1, 0) OVER (PARTITION BY part_number, type_id ORDER BY place) AS previous FROM _running
),

-- A word adds a type to each run that holds it, and starts after the type's previous word.
_ratios AS (
    SELECT
        part_number,
        words,
        count_if(previous = 0) AS types,
        sum(greatest(least(place, words - run + 1) - greatest(previous, place - run), 0))
        / (words - run + 1) / run AS mattr
    FROM _repeats
    INNER JOIN _lengths USING (part_number)
    GROUP BY part_number, words, run
)

SELECT
    any_value(part) AS part,
    count(*) AS documents,
    coalesce(sum(size), 0)::BIGINT AS tokens,
    coalesce(any_value(words), 0) AS words,
    coalesce(any_value(types), 0)::BIGINT AS types,
    any_value(mattr) AS mattr
FROM _numbered_parts
LEFT JOIN _document_sizes(placed) USING (doc_id)
LEFT JOIN _ratios USING (part_number)
GROUP BY part_number
ORDER BY part_number;
