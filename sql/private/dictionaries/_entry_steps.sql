-- One row per token of each way in which a source may have cut an entry of a dictionary: category, entry, `reading`,
-- its `length`, the token's `step` from 0, and its `pattern` for LIKE. Of the entries that match the same tokens, the
-- one with the lowest `precedence` spells out most of them.
CREATE OR REPLACE MACRO _entry_steps(dictionary) AS TABLE
WITH _typed_entries AS (
    SELECT
        *,
        fold_case(nfc_normalize(trim(entry))) AS folded,
        -- Two letters that no language uses take the wildcards through the tokenizer. An emoticon has no wildcards.
        if(regexp_matches(folded, '[\pL\pN]'), translate(folded, '*?', 'ꟿꟾ'), folded) AS typed,
        row_number() OVER (
            ORDER BY length(translate(entry, '*?', '')) DESC, length(entry), entry, category
        ) AS precedence
    FROM (SELECT DISTINCT category::VARCHAR AS category, entry::VARCHAR AS entry FROM query_table(dictionary))
),

_entry_readings AS (
    SELECT category, entry, precedence, [typed] AS words FROM _typed_entries WHERE _is_one_word(typed)
    UNION
    SELECT category, entry, precedence, words
    FROM (SELECT *, unnest(_phrase_readings(typed)) AS words FROM _typed_entries WHERE NOT _is_one_word(typed))
    WHERE _may_be_cut_as(typed, words)
    UNION
    SELECT category, entry, precedence, unnest(_three_pieces(typed)) AS words
    FROM _typed_entries
    WHERE _is_unspaced(typed) AND NOT contains(typed, ' ')
),

-- In a script without spaces, a wildcard stays with the letters beside it.
_sound_readings AS (
    SELECT *, row_number() OVER () AS reading
    FROM _entry_readings
    WHERE NOT _is_unspaced(entry) OR contains(entry, ' ') OR NOT list_has_any(words, ['ꟿ', 'ꟾ'])
)

SELECT
    * EXCLUDE (words),
    len(words) AS length,
    unnest(range(len(words))) AS step,
    translate(regexp_replace(unnest(words), '[%_\\]', '\\\0', 'g'), 'ꟿꟾ', '%_') AS pattern
FROM _sound_readings;
