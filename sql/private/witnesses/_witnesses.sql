-- The pieces of a source that a robust bound takes as independent, as rows of _witnesses_in. They are its documents,
-- or its passages where the source, or one of the (doc_id, part) groups in `parts`, has under ten.
CREATE OR REPLACE MACRO _witnesses(ids, parts := NULL) AS TABLE
WITH _all_extents AS MATERIALIZED (SELECT * FROM _document_extents(ids, parts))

SELECT * FROM _witnesses_in(ids, '_all_extents');
