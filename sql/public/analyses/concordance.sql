-- One row per occurrence of a word or phrase, in any case: doc_id, position, left_context, node, right_context, ref.
-- The context is `width` tokens on each side, within the document, with a space between them. With `near`, only the
-- hits that have that word in their context and their sentence. The lines come from the source, with […] for its gaps,
-- or from `context`. If they have a `form` column, that is shown: a search by lemma can then show the words as written.
-- `top_n` keeps the first hits, which is far faster than a LIMIT on the lines.
-- Example: FROM concordance('time', top_n := 20)
CREATE OR REPLACE MACRO concordance(
    phrase, source := 'tokens', width := 8, near := NULL, context := NULL, top_n := 0
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_context_ids AS NOT MATERIALIZED (SELECT * FROM _ids(coalesce(context, source))),

_context_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(coalesce(context, source))),

_all_hits AS NOT MATERIALIZED (
    SELECT * FROM _hits(phrase, '_source_ids', '_source_lexicon')
),

_companions AS (
    SELECT * FROM _hits(near::VARCHAR, '_source_ids', '_source_lexicon')
),

_in_company AS (
    SELECT * FROM _accompanied('_all_hits', '_companions', width)
),

_shown_hits AS (
    SELECT *
    FROM query_table(if(near IS NULL, '_all_hits', '_in_company'))
    ORDER BY doc_id, first_position
    LIMIT row_limit(top_n, 0)
),

_with_context AS MATERIALIZED (
    SELECT * FROM _around('_shown_hits', width)
),

_in_context AS (
    SELECT * REPLACE (1 AS space, word AS written)
    FROM _source_text('_with_context', '_context_ids', '_context_lexicon')
)

SELECT doc_id, position, left_context, node, right_context, ref
FROM _lines('_with_context', '_in_context')
ORDER BY place;
