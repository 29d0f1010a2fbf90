-- The stored scores are from another formula, or lack a column, so the stored counts are scored for each query.
CREATE OR REPLACE MACRO _default_scores() AS TABLE
WITH _unscored_ids AS NOT MATERIALIZED (
    SELECT * FROM _stored_pairs()
)

SELECT * FROM _with_mi('_unscored_ids', 0.99);
