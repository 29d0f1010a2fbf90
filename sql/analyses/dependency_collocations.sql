-- One row per head (w1) and dependent (w2) in a dependency relation, with the columns of `collocations`.
-- In `relation` and the two tags, * stands for any ending, as in 'nsubj*'. The margins are sums over these pairs.
CREATE OR REPLACE MACRO dependency_collocations(
    relation, source := 'tokens', confidence := 0.99, head_pos := '*', dependent_pos := '*'
) AS TABLE
WITH _dependency_pairs AS (
    SELECT
        governor.word::VARCHAR AS w1,
        dependent.word::VARCHAR AS w2,
        count(*) AS n12,
        count(DISTINCT dependent.doc_id) AS docs
    FROM query_table(source) AS dependent
    INNER JOIN query_table(source) AS governor
        ON dependent.doc_id = governor.doc_id AND dependent.head = governor.position
    WHERE
        dependent.deprel GLOB relation
        AND coalesce(governor.pos, '') GLOB head_pos
        AND coalesce(dependent.pos, '') GLOB dependent_pos
        AND governor.word IS NOT NULL AND dependent.word IS NOT NULL
    GROUP BY ALL
    UNION ALL
    SELECT NULL AS w1, NULL AS w2, NULL AS n12, NULL AS docs
    FROM query_table(source)
    HAVING NOT _applies(
        CASE WHEN count(deprel) = 0 THEN 'This text has no dependencies. Ingest a parsed version, as CoNLL-U.' END
    )
)

SELECT * FROM score_pairs('_dependency_pairs', confidence);
