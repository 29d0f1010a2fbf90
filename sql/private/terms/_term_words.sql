-- The _whole_words that may be in a term, with a `class`: Noun, Adjective, or by the _term_grammar a link such as "of"
-- (o), an article (d), or both (p). Without tags, every word that is not `common` is a noun. In German it must have a
-- capital that it seldom lacks, and an adjective is known by its ending.
CREATE OR REPLACE MACRO _term_words(source, common, grammar) AS TABLE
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

_mostly_lower_case AS (
    SELECT hash(fold_case(word)) AS key
    FROM _cased_lexicon(source)
    SEMI JOIN query_table(grammar) ON nouns_have_capitals
    GROUP BY key
    HAVING sum(freq) FILTER (WHERE word = fold_case(word)) > sum(freq) / 4
),

_word_classes AS MATERIALIZED (
    SELECT key, min(listed_as) AS listed_as
    FROM (
        SELECT unnest(links) AS key, 'o' AS listed_as FROM query_table(grammar)
        UNION ALL
        SELECT unnest(articles) AS key, 'd' AS listed_as FROM query_table(grammar)
        UNION ALL
        SELECT unnest(fused) AS key, 'p' AS listed_as FROM query_table(grammar)
        UNION ALL
        SELECT hash(word) AS key, 'too common' AS listed_as FROM query_table(common)
        UNION ALL
        SELECT key, 'uncapitalised' AS listed_as FROM _mostly_lower_case
    )
    GROUP BY key
),

_classed_words AS (
    SELECT
        * EXCLUDE (pos, tagged_as, listed_as),
        CASE
            WHEN listed_as IN ('o', 'd', 'p') THEN listed_as
            -- A single letter is a symbol.
            WHEN suffix(word, '''') OR (length(word) = 1 AND upper(folded) <> folded) THEN NULL
            WHEN tagged_as = 'N' THEN 'N'
            WHEN listed_as = 'too common' THEN NULL
            WHEN tagged_as = 'A' THEN 'A'
            WHEN tagged_as IS NOT NULL THEN NULL
            WHEN listed_as IS NULL THEN 'N'
            WHEN regexp_full_match(
                word, '(\p{Ll}.*(ig|ich|isch|al|är|ell|iv|bar|end|sam|los|iert|[ae]nt|ern|ß)|\p{Ll}*ge.+t)e[mnrs]?'
            ) THEN 'A'
        END AS class
    FROM _whole_words(source)
    LEFT JOIN _tag_classes USING (pos)
    LEFT JOIN _word_classes USING (key)
)

SELECT * FROM _classed_words WHERE class IS NOT NULL;
