-- The _whole_words that may be in a term, with a `class`: Noun, Adjective or the word "of". Without tags, every word
-- that is not `common` is a noun.
CREATE OR REPLACE MACRO _term_words(source, common) AS TABLE
WITH _tag_classes AS MATERIALIZED (
    SELECT pos, _word_class(pos, '') AS tagged_as
    FROM (
        SELECT DISTINCT pos FROM _cased_ids(source)
        UNION
        SELECT 'ADJ' AS pos
    )
    -- Tags of a kind that has no nouns for us are as good as none.
    QUALIFY bool_or(tagged_as = 'N') OVER ()
),

_classed_words AS (
    SELECT
        * EXCLUDE (pos, tagged_as),
        CASE
            WHEN key = hash('of') THEN 'o'
            WHEN tagged_as = 'N' THEN 'N'
            WHEN key IN (SELECT hash(listed.word) FROM query_table(common) AS listed) THEN NULL
            WHEN tagged_as = 'A' THEN 'A'
            WHEN tagged_as IS NULL THEN 'N'
        END AS class
    FROM _whole_words(source)
    LEFT JOIN _tag_classes USING (pos)
)

SELECT * FROM _classed_words WHERE class IS NOT NULL;
