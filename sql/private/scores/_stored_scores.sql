-- The stored pairs with the columns of _with_mi. Only the scores at 0.99 are stored.
CREATE OR REPLACE MACRO _stored_scores(confidence) AS TABLE
WITH _id_counts AS NOT MATERIALIZED (
    SELECT * FROM _stored_pairs()
)

SELECT * FROM _default_scores() WHERE confidence = 0.99
UNION ALL
SELECT * FROM _with_mi('_id_counts', confidence) WHERE confidence IS DISTINCT FROM 0.99;
