-- The _whole_words that may be in a term, with a `class`: Noun, Adjective or the word "of". Without tags, every word
-- that is not `common` is a noun. `singular` is the word in lower case, or the lemma that it mostly has as a noun.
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

_classed_words AS NOT MATERIALIZED (
    SELECT
        * EXCLUDE (pos, tagged_as),
        CASE
            WHEN folded = 'of' THEN 'o'
            WHEN tagged_as = 'N' THEN 'N'
            WHEN folded IN (SELECT listed.word FROM query_table(common) AS listed) THEN NULL
            WHEN tagged_as = 'A' THEN 'A'
            WHEN tagged_as IS NULL THEN 'N'
        END AS class
    FROM _whole_words(source)
    LEFT JOIN _tag_classes USING (pos)
    -- A single letter is a symbol.
    WHERE regexp_full_match(folded, '\pL[\pL\pM\pN]*(-[\pL\pM\pN]+)*') AND NOT regexp_full_match(folded, '\p{Ll}')
),

_singulars AS (
    SELECT folded, first(lemma ORDER BY uses DESC, lemma) AS singular
    FROM (
        SELECT folded, _folded(lemma) AS lemma, count(*) AS uses
        FROM _classed_words
        WHERE class = 'N' AND lemma IS NOT NULL AND _has_column(source, ['lemma'])
        GROUP BY ALL
    )
    GROUP BY folded
)

SELECT _classed_words.* EXCLUDE (folded, lemma), coalesce(_singulars.singular, folded) AS singular
FROM _classed_words
LEFT JOIN _singulars USING (folded)
WHERE class IS NOT NULL;
