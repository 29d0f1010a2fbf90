-- One row: why capitals cannot tell names in a text with this _cased_lexicon and these _capitals, or NULL if they can.
CREATE OR REPLACE MACRO _case_objection(lexicon, capitals) AS TABLE
WITH _by_case AS (
    SELECT
        sum(freq) AS words,
        coalesce(sum(freq) FILTER (WHERE regexp_matches(word, '^\p{Ll}')), 0) AS in_lower_case,
        coalesce(sum(freq) FILTER (WHERE word IN ('der', 'das', 'dem', 'und', 'ein', 'eine', 'ist')), 0) AS in_german
    FROM query_table(lexicon)
    WHERE is_word(word)
),

_capital_counts AS (
    SELECT count(*) AS with_capital, count(*) FILTER (WHERE leads) AS runs, count(DISTINCT id) AS spellings
    FROM query_table(capitals)
)

SELECT
    CASE
        WHEN in_lower_case < words / 5 THEN 'few of its words are in lower case'
        WHEN with_capital < words / 200 THEN 'it has next to no capitals'
        -- In a few lines of another language, names alone can be that common.
        WHEN runs > in_lower_case / 4 AND (spellings > 100 OR in_german > words / 25)
            THEN 'so many of its words have a capital, as nouns do in German'
    END AS objection
FROM _by_case, _capital_counts;
