-- The _witnesses of one side of a comparison, from the _document_extents of both. If either needs passages, both get
-- them.
CREATE OR REPLACE MACRO _witnesses_beside(ids, extents, others) AS TABLE
WITH _cut_alike AS MATERIALIZED (
    SELECT *
    REPLACE (
        is_cut OR (NOT is_chosen AND EXISTS (SELECT 1 FROM query_table(others) AS other WHERE other.is_cut)) AS is_cut
    )
    FROM query_table(extents)
)

SELECT * FROM _witnesses_in(ids, '_cut_alike');
