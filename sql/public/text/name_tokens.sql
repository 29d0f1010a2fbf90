-- One row per token that is part of a name: doc_id, sentence_id, position. It is tagged as a proper noun, lies in an
-- entity, or has a capital that the start of a sentence or a heading does not explain. A source that changes its words
-- keeps them as written in a column `form`. In German it must also be a word that hardly ever has an article. Where
-- case cannot tell, as in Chinese, text without tags is an error or, unless `strict`, has no names.
-- Example: FROM name_tokens()
CREATE OR REPLACE MACRO name_tokens(source := 'tokens', strict := TRUE) AS TABLE
WITH _as_cased AS NOT MATERIALIZED (SELECT * FROM _cased_ids(source)),

_cased_words AS MATERIALIZED (SELECT * FROM _cased_lexicon(source)),

_all_capitals AS MATERIALIZED (SELECT * FROM _capitals('_as_cased', '_cased_words')),

_with_capitals AS MATERIALIZED (SELECT * FROM _without_nouns('_all_capitals', '_as_cased', '_cased_words')),

_by_annotation AS MATERIALIZED (
    SELECT DISTINCT * FROM _annotated_names('_as_cased', '_cased_words')
),

_case_verdict AS MATERIALIZED (
    SELECT
        CASE
            WHEN objection IS NULL THEN TRUE
            WHEN EXISTS (SELECT 1 FROM _as_cased WHERE pos IS NOT NULL) THEN FALSE
            WHEN EXISTS (SELECT 1 FROM _by_annotation) THEN FALSE
            WHEN NOT strict THEN FALSE
            ELSE error(
                'Case cannot tell the names in this text: ' || objection
                || '. Run `duckdb-colloc annotate DB MODEL`, with a spaCy model.'
            )
        END AS case_tells
    FROM _case_objection('_cased_words', '_with_capitals')
)

SELECT doc_id, sentence_id, position FROM _by_annotation
UNION ALL
SELECT doc_id, sentence_id, position
FROM _with_capitals
CROSS JOIN _case_verdict
ANTI JOIN _by_annotation USING (doc_id, sentence_id, position)
WHERE is_unexplained AND case_tells
UNION ALL
-- This gives no row, but has the verdict reached where there is no capital.
SELECT NULL AS doc_id, NULL AS sentence_id, NULL AS position FROM _case_verdict WHERE case_tells IS NULL;
