-- The name under which an entrance hands a relation on: its own CTE's, unless the given name may lead to a cache.
CREATE OR REPLACE MACRO _via(relation, cte) AS
CASE WHEN relation IS NULL OR lower(relation) IN ('tokens', 'lower_ids') THEN relation ELSE cte END;
