-- The stored pairs with their conservative MI at any confidence. Scoring runs on ids; words join on last.
CREATE OR REPLACE MACRO _stored_scores(confidence) AS TABLE
WITH _id_counts AS NOT MATERIALIZED (
    SELECT id1, id2, n12, n1, n2, n, docs FROM _pairs
),

_id_scores AS (
    SELECT * FROM _pairs WHERE confidence = 0.99
    UNION ALL
    SELECT * FROM _with_mi('_id_counts', confidence) WHERE confidence IS DISTINCT FROM 0.99
)

SELECT * FROM _spelled_pairs('_id_scores');
