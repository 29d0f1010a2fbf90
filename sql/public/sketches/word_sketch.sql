-- A lemma's collocates by grammatical relation.
-- One row per grammatical relation and collocate of a lemma, which may be in any case: relation, collocate, n12, docs,
-- log_dice, robust_log_dice, example, ref, marked_example, pos, witnesses, supported. The margins are the lemma's and
-- the collocate's counts in that relation. Without dependencies, the relations are guessed from English tags.
-- It is of one part of speech: by default the commonest, or else `pos`, in which * stands for any ending.
-- Relations are in the order of their best collocate, and each keeps its best `top_n`, or all for 0. A row that has one
-- witness is not `supported`. `example` has up to `examples` sentences that can stand alone, from different documents,
-- with | between them. `ref` says where each starts, and `marked_example` has the pair in ⟦ ⟧.
-- `names` may be 'hide' or 'only', for the collocates. `margins` names a table of the source's `sketch_margins`.
-- Given `hits`, it is a sketch of their heads, without the links inside each hit, and `lemma` only names it.
-- Example: FROM word_sketch('time', top_n := 5)
CREATE OR REPLACE MACRO word_sketch(
    lemma, pos := NULL, source := 'tokens', examples := 1, confidence := 0.99, top_n := 0, min_count := 1,
    min_docs := 1, names := NULL, margins := NULL, hits := NULL
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_source_witnesses AS MATERIALIZED (SELECT * FROM _witnesses('_source_ids')),

_source_names AS MATERIALIZED (SELECT * FROM name_tokens(source)),

_source_margins AS (SELECT * FROM sketch_margins(source)),

_parsed AS MATERIALIZED (SELECT * FROM _with_grammar(source, lemma, hits)),

_any_uses AS MATERIALIZED (SELECT * FROM _lemma_uses(lemma, '_parsed', hits)),

_tags AS MATERIALIZED (SELECT * FROM _chosen_tags('_any_uses', pos)),

_uses AS (SELECT * FROM _any_uses AS used, _tags WHERE coalesce(used.pos, '') GLOB tags),

_seen AS MATERIALIZED (SELECT * FROM _link_sightings('_uses', '_parsed')),

_collocates AS (SELECT doc_id, sentence_id, position, position AS last_position, relation, collocate FROM _seen),

_judged_collocates AS (SELECT * FROM _with_names('_collocates', _if_names(names, '_source_names'), 0)),

_seen_counts AS MATERIALIZED (
    SELECT
        relation, collocate, freq AS n12, docs, witnesses, as_name,
        (sum(freq) OVER (PARTITION BY relation))::BIGINT AS n1
    FROM _count_sightings('_judged_collocates', '_source_ids', '_source_witnesses')
),

_scored_collocates AS MATERIALIZED (
    SELECT
        *,
        -- logDice does not depend on n.
        log_dice(n12, n1, n2, n1 + n2) AS log_dice,
        robust_log_dice(n12, n1, n2, n1 + n2, witnesses, confidence) AS robust_log_dice
    FROM _seen_counts
    INNER JOIN query_table(coalesce(margins, '_source_margins')) USING (relation, collocate)
    WHERE
        n12 >= min_count AND docs >= min_docs AND regexp_matches(collocate, '[\pL\pN]')
        AND _is_wanted(as_name, n12, names)
),

_kept_collocates AS MATERIALIZED (
    SELECT
        *,
        max(robust_log_dice) OVER (PARTITION BY relation) AS best,
        row_number() OVER (PARTITION BY relation ORDER BY robust_log_dice DESC, n12 DESC, n2, collocate) AS standing
    FROM _scored_collocates
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
),

_kept_sightings AS (
    SELECT *, [relation, collocate] AS item FROM _seen SEMI JOIN _kept_collocates USING (relation, collocate)
)

SELECT
    _relation_title(kept.relation, lemma) AS relation,
    collocate, n12, docs, log_dice, robust_log_dice, example, ref, marked_example, tags AS pos, witnesses,
    _has_evidence(robust_log_dice, 'robust_log_dice') AS supported
FROM _kept_collocates AS kept
CROSS JOIN _tags
LEFT JOIN _examples('_kept_sightings', '_source_ids', '_source_lexicon', examples) ON item = [kept.relation, collocate]
ORDER BY best DESC, n1 DESC, kept.relation, standing;
