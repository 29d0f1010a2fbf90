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
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_seen AS MATERIALIZED (
    SELECT * FROM _sightings([lemma], pos, '_source_ids')
),

_seen_counts AS MATERIALIZED (
    SELECT
        relation,
        collocate,
        count(*) AS n12,
        count(DISTINCT doc_id) AS docs,
        (sum(count(*)) OVER (PARTITION BY relation))::BIGINT AS n1
    FROM _seen
    GROUP BY relation, collocate
),

_counted_margins AS (
    SELECT * FROM _relation_margins('_source_ids')
),

_margins AS (
    SELECT relation, collocate, n2 FROM _stored_or(source, '_relation_counts', '_counted_margins')
),

_with_margins AS (
    SELECT * FROM _seen_counts
    INNER JOIN _margins USING (relation, collocate)
    SEMI JOIN _listed_sightings('_seen', source, names) USING (relation, collocate)
    WHERE n12 >= min_count AND docs >= min_docs AND regexp_matches(collocate, '[\pL\pN]')
),

_best_of_relations AS MATERIALIZED (
    SELECT
        *,
        -- logDice does not depend on n.
        log_dice(n12, n1, n2, n1 + n2) AS log_dice,
        robust_log_dice(n12, n1, n2, n1 + n2, docs, confidence) AS robust_log_dice
    FROM _with_margins
),

_kept_collocates AS MATERIALIZED (
    SELECT
        *,
        max(robust_log_dice) OVER (PARTITION BY relation) AS best,
        row_number() OVER (PARTITION BY relation ORDER BY robust_log_dice DESC, n12 DESC, n2, collocate) AS standing
    FROM _best_of_relations
    QUALIFY coalesce(standing <= row_limit(top_n, 0), TRUE)
),

_kept_sightings AS (
    SELECT *, [relation, collocate] AS item FROM _seen SEMI JOIN _kept_collocates USING (relation, collocate)
)

SELECT
    _relation_title(kept.relation, lemma) AS relation,
    collocate, n12, docs, log_dice, robust_log_dice, example, ref, marked_example
FROM _kept_collocates AS kept
LEFT JOIN _examples('_kept_sightings', '_source_ids', '_source_lexicon', examples) ON item = [kept.relation, collocate]
ORDER BY best DESC, n1 DESC, kept.relation, standing;
