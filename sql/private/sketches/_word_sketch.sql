-- The rows of `word_sketch`. `parsed` has at least the source's sentences with the lemma, and `margins` has the
-- _relation_margins of all of it.
CREATE OR REPLACE MACRO _word_sketch(
    lemma, pos, parsed, margins, source, examples, confidence, top_n, min_count, min_docs, names
) AS TABLE
WITH _source_ids AS NOT MATERIALIZED (SELECT * FROM _ids(source)),

_source_lexicon AS NOT MATERIALIZED (SELECT * FROM _lexicon(source)),

_seen AS MATERIALIZED (
    SELECT * FROM _sightings([lemma], pos, parsed)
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

_with_margins AS (
    SELECT * FROM _seen_counts
    INNER JOIN query_table(margins) USING (relation, collocate)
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
