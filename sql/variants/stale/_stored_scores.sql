-- The stored scores are from another formula, or lack a column, so the stored counts are scored for each query.
CREATE OR REPLACE MACRO _stored_scores(confidence) AS TABLE
WITH _id_counts AS NOT MATERIALIZED (
    SELECT * FROM _stored_pairs()
)

SELECT * FROM _with_mi('_id_counts', confidence);
