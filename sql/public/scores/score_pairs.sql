-- One row per pair of any (w1, w2, n12) relation, with the columns of `collocations`.
-- The margins are sums over that relation. Rows of the same pair add up, and `docs` is carried if it is there.
CREATE OR REPLACE MACRO score_pairs(pairs, confidence := 0.99) AS TABLE
WITH _given_pairs AS (
    SELECT * FROM query_table(pairs)
    UNION ALL BY NAME
    SELECT NULL::BIGINT AS docs WHERE FALSE
),

_merged_pairs AS (
    SELECT w1, w2, sum(_whole_count(n12))::BIGINT AS n12, sum(docs)::BIGINT AS docs
    FROM _given_pairs
    GROUP BY w1, w2
),

_pairs_with_sums AS MATERIALIZED (
    SELECT * FROM _with_summed_margins('_merged_pairs') WHERE _possible_docs(n12, docs) IS NOT FALSE
)

SELECT * FROM _scored('_pairs_with_sums', confidence);
