-- One row per pair of any (w1, w2, n12) relation, with the columns of `collocations`. The margins are sums over that
-- relation. Rows of the same pair add up, and `docs` and `witnesses` are carried if they are there.
-- Example: WITH pairs (w1, w2, n12) AS (VALUES ('strong', 'tea', 9), ('weak', 'beer', 4)) FROM score_pairs('pairs')
CREATE OR REPLACE MACRO score_pairs(pairs, confidence := 0.99) AS TABLE
WITH _given_pairs AS (
    SELECT * FROM query_table(pairs)
    UNION ALL BY NAME
    SELECT NULL::BIGINT AS docs WHERE FALSE
),

_merged_pairs AS (
    SELECT
        w1,
        w2,
        sum(_whole_count(n12))::BIGINT AS n12,
        sum(COLUMNS('^(docs|witnesses)$'))::BIGINT AS "\0"  -- noqa: RF05
    FROM _given_pairs
    GROUP BY w1, w2
),

_pairs_with_sums AS (SELECT * FROM _with_summed_margins('_merged_pairs'))

SELECT * FROM score_counts('_pairs_with_sums', confidence);
