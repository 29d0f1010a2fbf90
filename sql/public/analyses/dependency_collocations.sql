-- One row per head (w1) and dependent (w2) in a dependency relation, with the columns of `collocations`.
-- In `relation` and the two tags, * stands for any ending, as in 'nsubj*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO dependency_collocations(
    relation, source := 'tokens', confidence := 0.99, head_pos := '*', dependent_pos := '*'
) AS TABLE
WITH _dependency_pairs AS (
    SELECT
        governor.word AS w1,
        dependent.word AS w2,
        count(*) AS n12,
        count(DISTINCT dependent.doc_id) AS docs
    FROM _source(source) AS dependent
    INNER JOIN _source(source) AS governor
        ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
    WHERE
        dependent.deprel GLOB relation
        AND coalesce(governor.pos, '') GLOB head_pos
        AND coalesce(dependent.pos, '') GLOB dependent_pos
    GROUP BY ALL
    UNION ALL
    SELECT NULL AS w1, NULL AS w2, NULL AS n12, NULL AS docs
    FROM _rows(source)
    HAVING NOT _applies(
        CASE WHEN count(deprel) = 0 THEN 'This text has no dependencies. Ingest it with --annotate, or as CoNLL-U.' END
    )
),

_with_sums AS MATERIALIZED (
    SELECT * FROM _with_summed_margins('_dependency_pairs')
)

SELECT * FROM _scored('_with_sums', confidence);
