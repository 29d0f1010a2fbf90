-- One row per hit, in order: doc_id, position, left_context, node, right_context, ref. `hits` is any relation with
-- doc_id, sentence_id, first_position and last_position. The context is `width` tokens of the source on each side, as
-- they were written where the corpus has that, and otherwise with a space between them.
CREATE OR REPLACE MACRO hit_lines(hits, source := 'tokens', width := 8) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_with_context AS MATERIALIZED (
    SELECT * FROM _around(hits, width)
),

_in_context AS (
    SELECT * FROM _source_text('_with_context', '_source_ids', '_source_lexicon')
)

SELECT doc_id, position, left_context, node, right_context, ref
FROM _lines('_with_context', '_in_context')
ORDER BY place;
