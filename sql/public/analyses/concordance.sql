-- One row per occurrence of a word or phrase: doc_id, position, left_context, node, right_context.
-- The context is `width` tokens on each side, within the document. With `near`, only the hits that have that word
-- in their context and their sentence. The lines come from the source, with […] for its gaps, or from `context`.
-- If they have a `form` column, that is shown: a search by lemma can then show the words as written.
-- `top_n` keeps the first hits, which is far faster than a LIMIT on the lines.
CREATE OR REPLACE MACRO concordance(
    phrase, source := 'tokens', width := 8, near := NULL, context := NULL, top_n := 0
) AS TABLE
WITH _all_hits AS NOT MATERIALIZED (
    SELECT * FROM _hits(phrase, source)
),

_shown_hits AS (
    SELECT *
    FROM _accompanied('_all_hits', source, width, near)
    ORDER BY doc_id, first_position
    LIMIT row_limit(top_n, 0)
)

SELECT * FROM hit_lines('_shown_hits', coalesce(context, source), width);
