-- The _ids of one side of a comparison. A frequency list has none.
CREATE OR REPLACE MACRO _side_ids(relation) AS TABLE
WITH _side_text AS NOT MATERIALIZED (SELECT * FROM _side(relation) WHERE NOT _is_list(relation))

SELECT * FROM _ids(_via(relation, '_side_text'));
