-- The _witnesses in which a rate or a share is tried. Student's t allows for few of them, and passages would hide how
-- documents differ. So three documents are enough.
CREATE OR REPLACE MACRO _tried_witnesses_in(ids, groups) AS TABLE
WITH _tried_extents AS MATERIALIZED (
    SELECT * REPLACE (is_cut AND count_if(is_original) OVER (PARTITION BY part_number) < 3 AS is_cut)
    FROM _document_extents(ids, groups)
)

SELECT * FROM _witnesses_in(ids, '_tried_extents', fewest := 10);
