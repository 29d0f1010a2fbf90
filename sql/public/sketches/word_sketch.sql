-- One row per grammatical relation and collocate of a lemma: relation, collocate, n12, docs, log_dice, robust_log_dice,
-- example, ref, marked_example. The margins are the lemma's and the collocate's counts in that relation. In `pos`, *
-- stands for any ending. Relations are in the order of their best collocate, and each keeps its best `top_n`, or all
-- for 0. `example` has up to `examples` sentences that can stand alone, from different documents, with | between them.
-- `ref` says where each starts, and `marked_example` has the pair in ⟦ ⟧.
-- `names` may be 'hide' or 'only', for the collocates.
CREATE OR REPLACE MACRO word_sketch(
    lemma, pos := NULL, source := 'tokens', examples := 1, confidence := 0.99, top_n := 0, min_count := 1,
    min_docs := 1, names := NULL
) AS TABLE
WITH _parsed_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_counted_margins AS (
    SELECT * FROM _relation_margins('_parsed_ids')
),

_margins AS (
    SELECT relation, collocate, n2 FROM _stored_or(source, '_relation_counts', '_counted_margins')
)

SELECT * FROM _word_sketch(
    lemma, pos, '_parsed_ids', '_margins', source, examples, confidence, top_n, min_count, min_docs, names
);
