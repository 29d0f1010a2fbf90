-- The name under which an entrance hands a relation on: its own CTE's, unless the given name may lead to stored counts.
CREATE OR REPLACE MACRO _via(relation, cte, may_be_source := TRUE) AS
CASE
    WHEN relation IS NULL OR (may_be_source AND lower(relation::VARCHAR) IN ('tokens', 'lower_ids'))
        THEN relation::VARCHAR
    ELSE cte
END;
