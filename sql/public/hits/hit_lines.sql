-- One row per hit: doc_id, position, left_context, node, right_context, ref, the three parts as one `excerpt`, the
-- token at the hit's `target_position` as `target`, and the line's `place`. `hits` is any relation with doc_id,
-- sentence_id, first_position and last_position. They come in that order, or by their own `place` if they have one.
-- The context is `width` tokens of the source on each side, or with `sentence` the hit's sentences. It is spaced as it
-- was written, or as print would be where that is not known. A source of NULL is the quickest way to the corpus's text.
-- Example: WITH hits AS (FROM phrase_hits('time')) FROM hit_lines('hits')
CREATE OR REPLACE MACRO hit_lines(hits, source := 'tokens', width := 8, sentence := FALSE) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_in_windows AS (SELECT * FROM _around(hits, width)),

_in_sentences AS (SELECT * FROM _whole_sentences('_in_windows', coalesce(source, 'word_ids'))),

_with_context AS MATERIALIZED (SELECT * FROM query_table(if(sentence, '_in_sentences', '_in_windows'))),

_of_the_source AS (SELECT * FROM _source_text('_with_context', '_source_ids', '_source_lexicon')),

_as_stored AS (SELECT * FROM _stored_text('_with_context')),

_in_context AS (SELECT * FROM query_table(if(source IS NULL, '_as_stored', '_of_the_source')))

SELECT
    doc_id,
    position,
    if(is_bare, _as_prose(left_context), left_context) AS left_context,
    if(is_bare, _as_prose(node), node) AS node,
    if(is_bare, _as_prose(right_context), right_context) AS right_context,
    ref,
    if(is_bare, _as_prose(excerpt), excerpt) AS excerpt,
    target,
    target_position,
    place
FROM _lines('_with_context', '_in_context')
ORDER BY place;
